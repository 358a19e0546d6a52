/// A timer with at most one pending action. Starting it again cancels the earlier one.
@MainActor
package final class Countdown {
  private let clock: any DragClock
  private var stop: (@MainActor () -> Void)?

  package init(clock: any DragClock) {
    self.clock = clock
  }

  package func start(_ delay: Duration, _ action: @escaping @MainActor () -> Void) {
    cancel()
    stop = clock.schedule(after: delay, action)
  }

  package func cancel() {
    stop?()
    stop = nil
  }
}
