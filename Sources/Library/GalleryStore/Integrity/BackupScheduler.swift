import Dispatch

/// Makes a backup when the library has changed and one is due. It uses no timer, so an idle Salon
/// stays idle, and a connection of its own, so no edit waits for it.
@MainActor
package final class BackupScheduler: ChangeSubscriber {
  /// The folder of backups is looked at no more often than this.
  private static let checkInterval: Duration = .seconds(60)

  private let backups: Backups
  private let reportFailure: @MainActor (any Error) -> Void
  private let queue: DispatchQueue = DispatchQueue(label: "salon.backups")
  private var lastCheck: ContinuousClock.Instant?
  private var sequence: Int64?

  package init(location: LibraryLocation, reportFailure: @escaping @MainActor (any Error) -> Void) {
    backups = Backups(location: location)
    self.reportFailure = reportFailure
  }

  package func apply(_ changes: ChangeSet) {
    defer { sequence = changes.sequence }
    guard let sequence, sequence != changes.sequence else { return }
    if let lastCheck, lastCheck.duration(to: .now) < Self.checkInterval { return }
    lastCheck = .now
    backUp { try $0.isDue(isClosing: false) }
  }

  package func backUpNow() {
    backUp { _ in true }
  }

  /// Returns once this process has no backup under way, and makes a last one first if it is due.
  package func finish(hasWritten: Bool) async {
    if hasWritten { backUp { try $0.isDue(isClosing: true) } }
    await withCheckedContinuation { continuation in
      queue.async { DispatchQueue.main.async { continuation.resume() } }
    }
  }

  private func backUp(if isWanted: @escaping @Sendable (Backups) throws -> Bool) {
    queue.async { [backups, reportFailure] in
      do {
        if try isWanted(backups) { try backups.makeOrHandOver() }
      } catch {
        DispatchQueue.main.async { reportFailure(error) }
      }
    }
  }
}
