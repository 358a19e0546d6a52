import CGtkShim
import DragDrop

extension Window {
  /// Takes the fingers that come down while `isCarrying`, and reports their taps. No gesture sees
  /// them, because a second finger would end the first one's gesture and begin a pinch.
  func takeOtherFingers(
    while isCarrying: @escaping @MainActor () -> Bool, tapped: @escaping @MainActor (Point) -> Void
  ) {
    let longestSlip: Double = 16
    let listener: Object = add(gtk_event_controller_legacy_new(), capturing: true)
    let controller: OpaquePointer = listener.opaque
    var starts: [OpaquePointer: Point] = [:]
    listener.ask("event") { [weak self] _ in
      guard let self, let event = InputEvent(currentIn: controller), let finger = event.finger
      else { return false }
      let point: Point = event.position(in: self)
      if event.type == GDK_TOUCH_BEGIN { starts[finger] = isCarrying() ? point : nil }
      guard let start = starts[finger] else { return false }
      if event.type == GDK_TOUCH_END || event.type == GDK_TOUCH_CANCEL { starts[finger] = nil }
      if event.type == GDK_TOUCH_END, point.distance(to: start) <= longestSlip { tapped(start) }
      return true
    }
  }
}
