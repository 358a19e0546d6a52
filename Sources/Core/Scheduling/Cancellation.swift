import Dispatch
import Synchronization

/// Carries a task's cancellation into blocking code.
package final class Cancellation: Sendable {
  private struct State {
    var isCancelled: Bool = false
    var handlers: [@Sendable () -> Void] = []
  }

  private let state: Mutex<State> = Mutex(State())

  package init() {}

  package var isCancelled: Bool { state.withLock { $0.isCancelled } }

  package func cancel() {
    let handlers = state.withLock { state in
      defer { state = State(isCancelled: true) }
      return state.handlers
    }
    for handler in handlers { handler() }
  }

  /// Runs `handler` once, on the thread that cancels, or at once if this is already cancelled.
  /// It must not block.
  package func onCancel(_ handler: @escaping @Sendable () -> Void) {
    let wasCancelled = state.withLock { state in
      if !state.isCancelled { state.handlers.append(handler) }
      return state.isCancelled
    }
    if wasCancelled { handler() }
  }

  /// A cancellation that follows this one after `delay`.
  package func delayed(by delay: Duration) -> Cancellation {
    let follower = Cancellation()
    onCancel {
      let deadline: DispatchTime = .now() + .milliseconds(Int(delay / .milliseconds(1)))
      DispatchQueue.global().asyncAfter(deadline: deadline) { follower.cancel() }
    }
    return follower
  }

  /// Throws `CancellationError` if this has been cancelled.
  package func check() throws {
    if isCancelled { throw CancellationError() }
  }
}
