import CGtkShim
import DragDrop

/// Follows a press on a drag source until it becomes a drag, and tells when it has been held.
@MainActor
final class PressAndHold {
  enum Event {
    /// A finger that was held has been lifted without moving.
    case released(Point)
    /// A press that was held is over, or has become a drag.
    case ended
  }

  /// Longer than a click takes.
  private static let pointerDelay: Duration = .milliseconds(160)

  /// Called when a press has been held. Returns whether anything was lifted.
  var lift: @MainActor (Point, _ isTouch: Bool) -> Bool = { _, _ in false }
  var report: @MainActor (Event) -> Void = { _ in }

  private let gesture: OpaquePointer?
  private let countdown: Countdown = Countdown(clock: SystemDragClock())
  private var press: (point: Point, isTouch: Bool)?
  private var isHeld: Bool = false

  /// The gesture's handlers keep this alive.
  init(following gesture: OpaquePointer?) {
    self.gesture = gesture
    let signals = Object.retaining(gesture)
    signals.on("begin") { self.begin(sequence: $0.pointer(0)) }
    signals.on("end") { _ in self.end() }
  }

  /// A finger that moves before it has been held scrolls instead.
  var mayDrag: Bool { isHeld || press?.isTouch != true }

  private static var touchDelay: Duration {
    let settings = UnsafeMutableRawPointer(gtk_settings_get_default())
    return .milliseconds(salon_object_get_int(settings, "gtk-long-press-time"))
  }

  private func begin(sequence: OpaquePointer?) {
    var point = Point.zero
    gtk_gesture_get_point(gesture, sequence, &point.x, &point.y)
    let isTouch: Bool = InputEvent(currentIn: gesture)?.isTouch == true
    press = (point, isTouch)
    countdown.start(isTouch ? Self.touchDelay : Self.pointerDelay) { [weak self] in self?.hold() }
  }

  private func hold() {
    guard let press else { return }
    isHeld = true
    let didLift: Bool = lift(press.point, press.isTouch)
    // The claim keeps the scrolled window from taking the finger when it moves.
    if didLift, press.isTouch { gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED) }
  }

  private func end() {
    countdown.cancel()
    guard let press = press.take(), isHeld else { return }
    isHeld = false
    report(.ended)
    if InputEvent(currentIn: gesture)?.type == GDK_TOUCH_END { report(.released(press.point)) }
  }
}
