import CGtkShim

/// What only X11 lets a window say of its own place. A Wayland client can at most open the compositor's menu.
extension Window {
  package static var canStayOnTop: Bool { salon_x11_can_keep_above() != 0 }

  /// On the screen, in pixels. Nil unless the desktop tells.
  package var position: (x: Int, y: Int)? {
    var (x, y): (Int32, Int32) = (0, 0)
    return salon_x11_get_position(cast(), &x, &y) == 0 ? nil : (Int(x), Int(y))
  }

  /// Call it after `present`.
  package func move(x: Int, y: Int) {
    salon_x11_move(cast(), Int32(Int16(clamping: x)), Int32(Int16(clamping: y)))
  }

  /// Call it after `present`.
  package func setStaysOnTop(_ staysOnTop: Bool) {
    salon_x11_keep_above(cast(), staysOnTop.gboolean)
  }
}

/// Stands in for a title bar: dragging it moves its window.
package final class WindowHandle: Widget {
  package init(_ child: Widget) {
    super.init(taking: gtk_window_handle_new())
    gtk_window_handle_set_child(opaque, child.widget)
  }
}

extension Widget {
  /// Makes a press open the desktop's own menu for the window, which a compositor does only for a press.
  /// `unavailable` is called if GDK knows that there is none.
  package func openWindowMenuOnPress(unavailable: @escaping @MainActor () -> Void) {
    let gesture: Object = add(gtk_gesture_click_new(), capturing: true)
    let controller: OpaquePointer = gesture.opaque
    gesture.on("pressed") { [weak self] _ in
      guard let self, let event = gtk_event_controller_get_current_event(controller) else { return }
      gtk_gesture_set_state(controller, GTK_EVENT_SEQUENCE_CLAIMED)
      let surface = gtk_native_get_surface(gtk_widget_get_native(widget))
      if gdk_toplevel_show_window_menu(surface, event) == 0 { unavailable() }
      // The compositor takes the release, without which the gesture would wait for ever.
      gtk_event_controller_reset(controller)
    }
  }
}
