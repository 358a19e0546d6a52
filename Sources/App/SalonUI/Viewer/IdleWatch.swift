import DragDrop
import Observation

/// Tells when the pointer has rested for long enough that controls should get out of the way.
@MainActor @Observable
final class IdleWatch {
  private static let patience: Duration = .milliseconds(2500)

  private(set) var isIdle: Bool = true

  private let countdown: Countdown = Countdown(clock: SystemDragClock())
  @ObservationIgnored private var last: Point?

  /// GTK repeats the pointer's position whenever widgets change, which is no movement.
  func follow(_ pointer: Point?) {
    guard let pointer else { return }
    defer { last = pointer }
    if let last, last != pointer { wake() }
  }

  func wake() {
    if isIdle { isIdle = false }
    countdown.start(Self.patience) { [weak self] in self?.isIdle = true }
  }

  func rest() {
    countdown.cancel()
    last = nil
    isIdle = true
  }
}
