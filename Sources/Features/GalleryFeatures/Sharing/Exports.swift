import DragDrop
import Exchange
import GalleryModel
import Importing
import Localization
import Posix
import Scheduling
import Texts

/// The window's exports and print jobs, one at a time, with their progress.
@MainActor
package final class Exports {
  /// A grid's selection if it has several pictures, and else all that it shows.
  package struct Subject {
    package let name: String
    let ids: [PictureID]

    @MainActor
    package init(of grid: Grid) {
      name = grid.heading.title
      ids =
        grid.selection.ids.count > 1
        ? grid.selectedIDs : grid.contents.slots.itemIDs.compactMap(\.picture)
    }

    package func suggestedName(for format: ExportFormat) -> String {
      FileNames.stem(for: name) + format.fileExtension
    }
  }

  package let progressDidChange: ChangeSignal = ChangeSignal()
  /// Nil unless one is running.
  package private(set) var progress: (done: Int, total: Int)? {
    didSet { progressDidChange.send() }
  }

  private unowned let session: LibrarySession
  private var task: Task<Void, Never>?

  init(session: LibrarySession) {
    self.session = session
  }

  /// The file dialog has already asked about replacing.
  package func export(
    _ subject: Subject, as format: ExportFormat, page: PageSetup = PageSetup(), to path: FilePath
  ) {
    start(subject, failing: tr("Nothing was exported")) { [self] in
      let count: Int = try await write(subject, as: format, page: page, to: path)
      let left: String =
        count < subject.ids.count ? "; " + tr(subject.ids.count - count, "{n} had not loaded") : ""
      let name: String = path.name.shortened(to: 40)
      return tr(count, "{n} picture exported to “\(name)”", "{n} pictures exported to “\(name)”")
        + left
    }
  }

  /// `send` gives a PDF to the printer.
  package func print(
    _ subject: Subject, page: PageSetup, send: @escaping @MainActor (FilePath) async throws -> Void
  ) {
    let path: FilePath = session.location.handOuts.appending(FileSystem.uniqueName() + ".pdf")
    start(subject, failing: tr("Nothing was printed")) { [self] in
      try await BlockingQueue.files.run { _ in try FileSystem.makeDirectories(path.parent) }
      let count: Int = try await write(subject, as: .pdf, page: page, to: path)
      try await send(path)
      return tr(count, "{n} picture sent to the printer", "{n} pictures sent to the printer")
    }
  }

  package func cancel() {
    task?.cancel()
    progress = nil
  }

  /// Returns once a running export has taken its temporary files away.
  func stop() async {
    cancel()
    await task?.value
  }

  private func start(
    _ subject: Subject, failing: String, _ work: @escaping @MainActor () async throws -> String
  ) {
    guard task == nil else {
      return session.notify(
        Notice(failing, because: Refusal(tr("another export is still running"))))
    }
    progress = (0, max(subject.ids.count, 1))
    task = Task { [session] in
      do {
        session.notify(Notice(try await work()))
      } catch {
        if !(error is CancellationError) { session.notify(Notice(failing, because: error)) }
      }
      (task, progress) = (nil, nil)
    }
  }

  private func write(
    _ subject: Subject, as format: ExportFormat, page: PageSetup, to path: FilePath
  ) async throws -> Int {
    try await Exporter(location: session.location, decoders: session.thumbnails.decoders)
      .export(
        session.details.load(subject.ids), named: subject.name, as: format, page: page, to: path,
        replacing: true
      ) { done, total in
        Task { @MainActor in if self.progress != nil { self.progress = (done, total) } }
      }.written
  }
}
