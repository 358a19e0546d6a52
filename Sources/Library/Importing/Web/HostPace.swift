import Scheduling
import Synchronization

/// How fast one host is asked. Once it refuses requests as too many, they are spaced out, more with
/// each refusal and less with each success.
final class HostPace: Sendable {
  private struct State {
    var spacing: Duration = .zero
    var nextStart: ContinuousClock.Instant = .now
    var slowedAt: ContinuousClock.Instant = .now
    var servedAt: ContinuousClock.Instant?
  }

  private static let spacings: ClosedRange<Duration> = .milliseconds(100)...(.seconds(5))
  /// Longer than the minute over which servers usually count requests.
  private static let longestRefusal: Duration = .seconds(70)
  /// What is left of the spacing after a success.
  private static let recovery: Double = 0.98

  let connections: Limiter
  private let state: Mutex<State> = Mutex(State())

  init(connections: Int) {
    self.connections = Limiter(width: connections)
  }

  /// A host that has served a picture lately and now refuses is limiting the rate, and not broken.
  var hasServedLately: Bool {
    state.withLock { $0.servedAt }.map { $0.duration(to: .now) < Self.longestRefusal } ?? false
  }

  /// Books the next start, and returns how long that is away.
  func bookStart() -> Duration {
    state.withLock { state in
      let now = ContinuousClock.now
      let start = max(state.nextStart, now)
      state.nextStart = start + state.spacing
      return now.duration(to: start)
    }
  }

  func noteSuccess() {
    state.withLock { state in
      state.servedAt = .now
      state.spacing = state.spacing * Self.recovery
    }
  }

  /// Requests that were under way together count as one refusal. A host that is down is not spared,
  /// so that its pictures fail soon.
  func noteRefusal(ofRequestFrom start: ContinuousClock.Instant) {
    let isLimiting = hasServedLately
    state.withLock { state in
      guard isLimiting else {
        state.spacing = .zero
        return
      }
      guard start >= state.slowedAt else { return }
      state.spacing = min(
        max(state.spacing * 2, Self.spacings.lowerBound), Self.spacings.upperBound)
      state.slowedAt = .now
    }
  }
}
