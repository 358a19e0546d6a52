import CGtkShim
import DragDrop

package struct HeldKeys {
  package let shift: Bool
  package let control: Bool
  package let alt: Bool

  init(_ state: UInt32) {
    shift = state & SALON_SHIFT_MASK != 0
    control = state & SALON_CONTROL_MASK != 0
    alt = state & SALON_ALT_MASK != 0
  }

  init(of controller: OpaquePointer) {
    self.init(gtk_event_controller_get_current_event_state(controller).rawValue)
  }
}

package struct KeyPress {
  /// GDK's name for it, such as `Left` or `space`. The keypad's keys count as the others.
  package let name: String
  package let held: HeldKeys

  package var opensMenu: Bool { name == "Menu" || (name == "F10" && held.shift) }

  init(_ arguments: SignalArguments) {
    let full: String = gdk_keyval_name(arguments.unsigned(0)).map { String(cString: $0) } ?? ""
    let bare: String = full.hasPrefix("KP_") ? String(full.dropFirst(3)) : full
    name =
      ["Enter": "Return", "Space": "space", "Prior": "Page_Up", "Next": "Page_Down"][bare] ?? bare
    held = HeldKeys(arguments.flags(2))
  }
}

package enum PressEvent {
  case began(Point, HeldKeys)
  case moved(Point)
  case ended
  /// Another gesture took the press.
  case cancelled
}

extension Widget {
  /// Sees keys before the focused widget inside does. Return whether the key was used.
  package func onKey(_ handler: @escaping @MainActor (KeyPress) -> Bool) {
    add(gtk_event_controller_key_new(), capturing: true).ask("key-pressed") {
      handler(KeyPress($0))
    }
  }

  /// The first button, from press to release.
  package func onPress(_ handler: @escaping @MainActor (PressEvent) -> Void) {
    let gesture: Object = add(gtk_gesture_drag_new())
    let controller: OpaquePointer = gesture.opaque
    var start: Point = .zero
    gesture.on("drag-begin") {
      start = Point(x: $0.double(0), y: $0.double(1))
      handler(.began(start, HeldKeys(of: controller)))
    }
    gesture.on("drag-update") {
      // A finger that moves is scrolling.
      let isTouch: Bool =
        gdk_device_get_source(gtk_gesture_get_device(controller)) == GDK_SOURCE_TOUCHSCREEN
      if !isTouch { handler(.moved(Point(x: start.x + $0.double(0), y: start.y + $0.double(1)))) }
    }
    gesture.on("cancel") { _ in handler(.cancelled) }
    gesture.on("drag-end") { _ in
      // This comes too when a drag source claims the press, with the button still down.
      let type: GdkEventType? = gtk_event_controller_get_current_event(controller).map(
        gdk_event_get_event_type)
      handler(type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END ? .ended : .cancelled)
    }
  }

  package func onDoubleClick(_ handler: @escaping @MainActor (Point) -> Void) {
    add(gtk_gesture_click_new()).on("released") {
      if $0.int(0) == 2 { handler(Point(x: $0.double(1), y: $0.double(2))) }
    }
  }

  package func onSecondaryClick(_ handler: @escaping @MainActor (Point) -> Void) {
    let gesture: Object = add(gtk_gesture_click_new())
    let controller: OpaquePointer = gesture.opaque
    gtk_gesture_single_set_button(controller, guint(GDK_BUTTON_SECONDARY))
    gesture.on("pressed") {
      gtk_gesture_set_state(controller, GTK_EVENT_SEQUENCE_CLAIMED)
      handler(Point(x: $0.double(1), y: $0.double(2)))
    }
  }

  /// Where the pointer is, or nil when it leaves.
  package func onHover(_ handler: @escaping @MainActor (Point?) -> Void) {
    let motion: Object = add(gtk_event_controller_motion_new())
    for signal in ["enter", "motion"] {
      motion.on(signal) { handler(Point(x: $0.double(0), y: $0.double(1))) }
    }
    motion.on("leave") { _ in handler(nil) }
  }

  /// Gets wheel clicks, positive downwards. Return whether they were used.
  package func onWheel(_ handler: @escaping @MainActor (Double, HeldKeys) -> Bool) {
    let scroll: Object = add(
      gtk_event_controller_scroll_new(SALON_SCROLL_VERTICAL), capturing: true)
    let controller: OpaquePointer = scroll.opaque
    scroll.ask("scroll") {
      let isInPoints: Bool =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE
      return handler($0.double(1) / (isInPoints ? 25 : 1), HeldKeys(of: controller))
    }
  }

  /// Gets the change of scale since it was last called, and the middle of the fingers.
  package func onPinch(_ handler: @escaping @MainActor (Double, Point) -> Void) {
    let gesture: Object = add(gtk_gesture_zoom_new(), capturing: true)
    let controller: OpaquePointer = gesture.opaque
    var last: Double = 1
    gesture.on("begin") { _ in
      last = 1
      gtk_gesture_set_state(controller, GTK_EVENT_SEQUENCE_CLAIMED)
    }
    gesture.on("scale-changed") {
      var middle: Point = .zero
      var y: Double = 0
      gtk_gesture_get_bounding_box_center(controller, &middle.x, &y)
      middle.y = y
      handler($0.double(0) / last, middle)
      last = $0.double(0)
    }
  }

  package func onFocusLeave(_ handler: @escaping @MainActor () -> Void) {
    add(gtk_event_controller_focus_new()).on("leave") { _ in handler() }
  }

  func add(_ controller: OpaquePointer?, capturing: Bool = false) -> Object {
    let object: Object = Object.retaining(controller)
    if capturing { gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE) }
    gtk_widget_add_controller(widget, controller)
    return object
  }
}
