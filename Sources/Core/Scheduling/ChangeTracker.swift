import Observation

/// Reports the first change to any observable state that a piece of work has read.
@MainActor
package final class ChangeTracker {
  /// Observation cannot cancel a tracking, so every tracking also reads this, and ends when it changes.
  @Observable
  fileprivate final class Token {
    var generation: Int = 0
  }

  private let token: Token = Token()
  private let onChange: @MainActor () -> Void
  private var isRenewing: Bool = false

  /// `onChange` runs just before the change is made, so it should only schedule the work anew.
  package init(onChange: @escaping @MainActor () -> Void) {
    self.onChange = onChange
  }

  isolated deinit {
    endTracking()
  }

  /// Runs `work`, and watches what it reads in place of what the last work read.
  package func track<Value>(_ work: () -> Value) -> Value {
    endTracking()
    return withObservationTracking {
      _ = token.generation
      return work()
    } onChange: { [weak self] in
      MainActor.assumeIsolated {
        if let self, !self.isRenewing { self.onChange() }
      }
    }
  }

  private func endTracking() {
    isRenewing = true
    token.generation += 1
    isRenewing = false
  }
}
