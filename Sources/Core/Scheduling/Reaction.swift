import Dispatch

/// Runs a closure at once, and again after any observable state that it read has changed, for as long
/// as the reaction is held. Many changes in one turn of the main loop cause one run.
@MainActor
package final class Reaction {
  /// Runs work later on the main actor.
  package typealias Scheduler = @MainActor (@escaping @MainActor () -> Void) -> Void

  private let body: @MainActor () -> Void
  private let schedule: Scheduler
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in
    self?.schedule { [weak self] in self?.run() }
  }

  package init(
    schedule: @escaping Scheduler = { work in DispatchQueue.main.async { work() } },
    _ body: @escaping @MainActor () -> Void
  ) {
    self.schedule = schedule
    self.body = body
    run()
  }

  private func run() {
    tracker.track(body)
  }
}
