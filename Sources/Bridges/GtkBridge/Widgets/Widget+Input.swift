import CGtkShim
import DragDrop

package enum PressEvent {
  case began(Point, HeldKeys, isTouch: Bool)
  case moved(Point, HeldKeys)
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

  /// Follows the primary button, or a finger, from press to release.
  package func onPress(_ handler: @escaping @MainActor (PressEvent) -> Void) {
    let gesture: Object = add(gtk_gesture_drag_new())
    let controller: OpaquePointer = gesture.opaque
    var start: Point = .zero
    gesture.on("drag-begin") {
      start = Point(x: $0.double(0), y: $0.double(1))
      let isTouch: Bool = InputEvent(currentIn: controller)?.isTouch == true
      handler(.began(start, HeldKeys(of: controller), isTouch: isTouch))
    }
    gesture.on("drag-update") {
      handler(
        .moved(
          Point(x: start.x + $0.double(0), y: start.y + $0.double(1)), HeldKeys(of: controller)))
    }
    gesture.on("cancel") { _ in handler(.cancelled) }
    gesture.on("drag-end") { _ in
      // GTK also sends "drag-end" when a drag source claims the press, with the button still down.
      let type: GdkEventType? = InputEvent(currentIn: controller)?.type
      handler(type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END ? .ended : .cancelled)
    }
  }

  /// `handler` gets how far the pointer has moved since its last call, while the middle button is held.
  package func onMiddleDrag(_ handler: @escaping @MainActor (Point) -> Void) {
    let gesture: Object = add(gtk_gesture_drag_new())
    gtk_gesture_single_set_button(gesture.opaque, guint(GDK_BUTTON_MIDDLE))
    var last: Point = .zero
    gesture.on("drag-begin") { _ in last = .zero }
    gesture.on("drag-update") {
      handler(Point(x: $0.double(0) - last.x, y: $0.double(1) - last.y))
      last = Point(x: $0.double(0), y: $0.double(1))
    }
  }

  /// Called when a finger comes down anywhere inside, whichever widget takes it.
  package func onTouch(_ handler: @escaping @MainActor () -> Void) {
    let gesture: Object = add(gtk_gesture_click_new(), capturing: true)
    gtk_gesture_single_set_touch_only(gesture.opaque, 1)
    gesture.on("pressed") { _ in handler() }
  }

  package func onKeyRelease(_ handler: @escaping @MainActor (KeyPress) -> Void) {
    add(gtk_event_controller_key_new(), capturing: true).on("key-released") {
      handler(KeyPress($0))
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

  /// `handler` gets the pointer's position, or nil when it leaves.
  package func onHover(_ handler: @escaping @MainActor (Point?) -> Void) {
    let motion: Object = add(gtk_event_controller_motion_new())
    for signal in ["enter", "motion"] {
      motion.on(signal) { handler(Point(x: $0.double(0), y: $0.double(1))) }
    }
    motion.on("leave") { _ in handler(nil) }
  }

  /// `handler` gets wheel clicks, positive downwards, and returns whether it used them.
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

  /// Takes two-finger scrolling from `onWheel`, if it is set up after that. `moved` gets points.
  package func onTouchpadScroll(
    moved: @escaping @MainActor (Point, HeldKeys) -> Bool, ended: @escaping @MainActor () -> Void
  ) {
    let scroll: Object = add(
      gtk_event_controller_scroll_new(SALON_SCROLL_BOTH_AXES), capturing: true)
    let controller: OpaquePointer = scroll.opaque
    scroll.ask("scroll") {
      gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE
        && moved(Point(x: $0.double(0), y: $0.double(1)), HeldKeys(of: controller))
    }
    scroll.on("scroll-end") { _ in ended() }
  }

  /// `handler` gets the change of scale since its last call, and the point between the fingers.
  package func onPinch(_ handler: @escaping @MainActor (Double, Point) -> Void) {
    let gesture: Object = add(gtk_gesture_zoom_new(), capturing: true)
    let controller: OpaquePointer = gesture.opaque
    var last: Double = 1
    gesture.on("begin") { _ in
      last = 1
      gtk_gesture_set_state(controller, GTK_EVENT_SEQUENCE_CLAIMED)
    }
    gesture.on("scale-changed") {
      var x: Double = 0
      var y: Double = 0
      gtk_gesture_get_bounding_box_center(controller, &x, &y)
      handler($0.double(0) / last, Point(x: x, y: y))
      last = $0.double(0)
    }
  }

  /// Called when the widget's display gets another scale, or it moves to a display that has one.
  package func onScaleChange(_ handler: @escaping @MainActor () -> Void) {
    on("notify::scale-factor") { _ in handler() }
  }

  package func onFocusLeave(_ handler: @escaping @MainActor () -> Void) {
    add(gtk_event_controller_focus_new()).on("leave") { _ in handler() }
  }

  /// Adds an event controller. A capturing one sees events before the widgets inside do.
  func add(_ controller: OpaquePointer?, capturing: Bool = false) -> Object {
    let object = Object.retaining(controller)
    if capturing { gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE) }
    gtk_widget_add_controller(widget, controller)
    return object
  }

  /// Those of a stock widget's own event controllers that are of a type.
  func controllers(ofType type: GType) -> [Object] {
    let all = Object(taking: UnsafeMutableRawPointer(gtk_widget_observe_controllers(widget)))
    return (0..<g_list_model_get_n_items(all.opaque)).map {
      Object(taking: g_list_model_get_item(all.opaque, $0))
    }
    .filter { g_type_check_instance_is_a($0.cast(), type) != 0 }
  }
}
