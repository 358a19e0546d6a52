import GalleryStore
import Importing
import Localization
import Messages
import Observation
import Posix
import Scheduling
import Texts

/// Copies the whole library to a folder that the user chose, in the background.
@MainActor @Observable
package final class LibraryBackup {
  private nonisolated static let progressInterval: Duration = .milliseconds(100)

  /// Nil unless a backup is being made. The total is zero while the database is being copied.
  package private(set) var progress: JobProgress?

  private let writer: LibraryWriter
  private let preferences: Preferences
  private let notices: Inbox<Notice>
  private let queue: BlockingQueue = BlockingQueue(width: 1)
  @ObservationIgnored private var task: Task<Void, Never>?

  init(writer: LibraryWriter, preferences: Preferences, notices: Inbox<Notice>) {
    self.writer = writer
    self.preferences = preferences
    self.notices = notices
  }

  /// Where the last one was made.
  package var lastFolder: FilePath? { preferences.backupFolder }

  package func start(inChosen uri: String) {
    guard let folder = FileURI.path(of: uri) else {
      return notices.post(
        Notice(tr("No backup was made."), because: GestureError.notLocal(uri: uri.withoutLogin)))
    }
    start(in: folder, makesSubfolder: true)
  }

  /// With `makesSubfolder`, a folder that holds other things gets the backup in a folder of its own.
  package func start(in folder: FilePath, makesSubfolder: Bool = false, overrides: Bool = false) {
    guard progress == nil else {
      return notices.post(Notice(tr("A backup is being made already.")))
    }
    progress = JobProgress(done: 0, total: 0)
    task = Task { [previous = task] in
      await previous?.value
      await preferences.flush()
      await writer.waitUntilSaved()
      do {
        let target =
          makesSubfolder ? try await queue.run { _ in try Self.target(in: folder) } : folder
        report(try await copy(to: target, overrides: overrides), in: target)
        preferences.backupFolder = target
      } catch {
        report(error)
      }
      if !Task.isCancelled { progress = nil }
    }
  }

  /// An earlier backup stays as it was, and the next one goes on from what has been copied.
  package func cancel() {
    task?.cancel()
    progress = nil
  }

  func waitUntilDone() async { await task?.value }

  private nonisolated static func target(in folder: FilePath) throws -> FilePath {
    try LibraryCopy.isCopy(folder) || FileSystem.entries(of: folder).isEmpty
      ? folder : folder.appending("Salon Backup")
  }

  private func copy(to folder: FilePath, overrides: Bool) async throws -> LibraryCopy.Report {
    try await queue.run { [location = writer.location] cancellation in
      var lastShown = ContinuousClock.now
      let options = LibraryCopy.Options(overrides: overrides)
      return try LibraryCopy.make(
        of: location, in: folder, options: options, cancellation: cancellation
      ) { done, total in
        guard lastShown.duration(to: .now) > Self.progressInterval else { return }
        lastShown = .now
        Task { @MainActor in
          if self.progress != nil { self.progress = JobProgress(done: done, total: total) }
        }
      }
    }
  }

  private func report(_ report: LibraryCopy.Report, in folder: FilePath) {
    let lacking = report.problems.isEmpty ? [] : [tr("Some pictures are not in it.")]
    let text = ([report.summary, tr("It is in “\(folder.name)”.")] + lacking + report.remarks)
      .joined(separator: " ")
    notices.post(Notice(text, problems: report.problems, isImportant: true, waitsToBeSeen: true))
  }

  private func report(_ error: any Error) {
    guard !(error is CancellationError) else { return }
    var action: Notice.Action?
    if case LibraryCopyError.changed(let folder) = error {
      action = Notice.Action(label: tr("Set Aside and Back Up")) { [self] in
        start(in: folder, overrides: true)
      }
    }
    notices.post(Notice(tr("No backup was made."), because: error, action: action))
  }
}
