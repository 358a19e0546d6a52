import Synchronization

/// Lets a bounded number of tasks do something at once. The rest wait, by priority and then in
/// order of arrival. A task that is cancelled while it waits never starts.
package final class Limiter: Sendable {
  private struct Waiter {
    let ticket: Int
    let priority: Priority
    let continuation: CheckedContinuation<Void, any Error>
  }

  private struct State {
    var freePlaces: Int
    var waiters: [Waiter] = []
    var lastTicket: Int = 0
  }

  private let state: Mutex<State>

  package init(width: Int) {
    state = Mutex(State(freePlaces: width))
  }

  var waitingCount: Int { state.withLock { $0.waiters.count } }

  package func run<Value: Sendable>(
    priority: Priority = .batch, _ work: @Sendable () async throws -> Value
  ) async throws -> Value {
    try await acquire(priority: priority)
    defer { release() }
    return try await work()
  }

  private func acquire(priority: Priority) async throws {
    let ticket: Int = state.withLock {
      $0.lastTicket += 1
      return $0.lastTicket
    }
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        enter(Waiter(ticket: ticket, priority: priority, continuation: continuation))
      }
    } onCancel: {
      let waiter: Waiter? = state.withLock { state in
        state.waiters.firstIndex { $0.ticket == ticket }.map { state.waiters.remove(at: $0) }
      }
      waiter?.continuation.resume(throwing: CancellationError())
    }
  }

  private func enter(_ waiter: Waiter) {
    let outcome: Result<Void, any Error>? = state.withLock { state in
      if Task.isCancelled { return .failure(CancellationError()) }
      guard state.freePlaces > 0 else {
        state.waiters.append(waiter)
        return nil
      }
      state.freePlaces -= 1
      return .success(())
    }
    if let outcome { waiter.continuation.resume(with: outcome) }
  }

  private func release() {
    let next: Waiter? = state.withLock { state in
      guard !state.waiters.isEmpty else {
        state.freePlaces += 1
        return nil
      }
      let highest = state.waiters.lazy.map(\.priority).max()
      return state.waiters.remove(at: state.waiters.firstIndex { $0.priority == highest } ?? 0)
    }
    next?.continuation.resume()
  }
}
