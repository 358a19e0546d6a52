import GalleryStore
import Importing
import Localization
import Messages
import Posix

/// Runs the `Rereader` in the background, and then offers to take over the titles and tags that it found.
@MainActor
final class RereadService {
  /// The window's first thumbnails go first.
  private static let delay: Duration = .seconds(1)

  private let rereader: Rereader
  private let reader: LibraryReader
  private let editor: LibraryEditor
  private let health: LibraryHealth
  private let notices: Inbox<Notice>
  private var task: Task<Void, Never>?

  init(
    rereader: Rereader, reader: LibraryReader, editor: LibraryEditor, health: LibraryHealth,
    notices: Inbox<Notice>
  ) {
    self.rereader = rereader
    self.reader = reader
    self.editor = editor
    self.health = health
    self.notices = notices
  }

  func start() {
    task = Task {
      do {
        guard try await !reader.run({ try $0.originals.unread(after: nil, limit: 1).isEmpty })
        else { return }
        try await Task.sleep(for: Self.delay)
        // A file that cannot be read says why on its cell.
        if try await rereader.run().readCount > 0 { try await offerLabels() }
      } catch is CancellationError {
        // It goes on at the next start.
      } catch {
        Console.warn(tr("The facts of some pictures were not read."), because: error)
      }
    }
  }

  func stop() async {
    task?.cancel()
    await task?.value
  }

  private func offerLabels() async throws {
    let count = try await reader.run { try $0.labelEdits(for: nil).count }
    guard count > 0 else { return }
    let use = Notice.Action(label: tr("Use Them")) { [weak self] in self?.takeLabels() }
    notices.post(Notice(labelOffer(count), action: use, isImportant: true))
  }

  private func takeLabels() {
    editor.perform(LibraryWriter.Options()) {
      try $0.apply(.sequence($0.labelEdits(for: nil)))
    } then: { [health] result in
      if case .failure(let error) = result {
        health.report(tr("The change was not saved."), because: error)
      }
    }
  }
}
