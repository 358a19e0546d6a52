import CGtkShim
import DragDrop

/// The event that a controller is handling. It is valid only during the handler.
@MainActor
struct InputEvent {
  private let event: OpaquePointer

  init?(currentIn controller: OpaquePointer?) {
    guard let current = gtk_event_controller_get_current_event(controller) else { return nil }
    event = current
  }

  var type: GdkEventType { gdk_event_get_event_type(event) }

  var isTouch: Bool {
    [GDK_TOUCH_BEGIN, GDK_TOUCH_UPDATE, GDK_TOUCH_END, GDK_TOUCH_CANCEL].contains(type)
  }

  /// Tells the fingers apart. Nil for the pointer.
  var finger: OpaquePointer? { gdk_event_get_event_sequence(event) }

  func position(in window: Window) -> Point {
    var point = Point.zero
    var origin = Point.zero
    gdk_event_get_position(event, &point.x, &point.y)
    gtk_native_get_surface_transform(window.opaque, &origin.x, &origin.y)
    return Point(x: point.x - origin.x, y: point.y - origin.y)
  }
}
