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

  /// Runs `handler` once, on the thread that cancels, or at once if that has happened already.
  package func onCancel(_ handler: @escaping @Sendable () -> Void) {
    let isLate = state.withLock { state in
      if !state.isCancelled { state.handlers.append(handler) }
      return state.isCancelled
    }
    if isLate { handler() }
  }

  package func check() throws {
    if isCancelled { throw CancellationError() }
  }
}
