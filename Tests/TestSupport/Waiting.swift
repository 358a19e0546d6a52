import DragDrop
import Glibc

package struct TimedOut: Error, CustomStringConvertible {
  package let description: String

  package init(description: String) {
    self.description = description
  }
}

/// `SALON_TEST_TIMEOUT` shortens it, for those who are mending a test.
package let timeoutSeconds =
  getenv("SALON_TEST_TIMEOUT").flatMap { Int(String(cString: $0)) } ?? 100

/// Waits for something that other threads or processes do. The limit only ends a failing test.
@discardableResult
package func eventually<Value>(
  _ what: @autoclosure () -> String, seconds: Int = timeoutSeconds,
  isolation: isolated (any Actor)? = #isolation,
  _ probe: () async throws -> Value?
) async throws -> Value {
  let deadline = ContinuousClock.now + .seconds(seconds)
  while true {
    if let value = try await probe(), value as? Bool != false { return value }
    guard ContinuousClock.now < deadline else { throw TimedOut(description: "never saw \(what())") }
    try await Task.sleep(for: .milliseconds(15))
  }
}

/// A clock that moves only when it is told to.
@MainActor
package final class ManualClock: DragClock {
  private var now = Duration.zero
  private var timers: [Int: (due: Duration, action: @MainActor () -> Void)] = [:]
  private var count = 0

  package init() {}

  package var pendingCount: Int { timers.count }

  package func schedule(after delay: Duration, _ action: @escaping @MainActor () -> Void)
    -> @MainActor () -> Void
  {
    count += 1
    timers[count] = (now + delay, action)
    return { [id = count, weak self] in self?.timers[id] = nil }
  }

  package func advance(milliseconds: Int) {
    let end = now + .milliseconds(milliseconds)
    while let next = timers.min(by: { $0.value.due < $1.value.due }), next.value.due <= end {
      timers[next.key] = nil
      now = next.value.due
      next.value.action()
    }
    now = end
  }
}
