import CGtkShim
import Scheduling

/// Keeps the keyboard's focus from straying. When the widget that has it goes away, GTK gives it to
/// whichever comes next, and if that is a text field, the next key overwrites the text.
@MainActor
package enum FocusKeeper {
  /// Counts the times that Salon itself has placed the focus.
  private static var placements: Int = 0

  /// Calls `fallback` whenever a window's focus has lost its widget, and Salon has not placed it since.
  package static func watch(_ window: Window, fallback: @escaping @MainActor () -> Void) {
    let pointer: UnsafeMutablePointer<GtkWindow> = window.cast()
    var last: Object?
    window.on("notify::focus-widget") { [weak window] _ in
      let previous: Object? = last
      last = gtk_window_get_focus(pointer).map { Object.retaining(OpaquePointer($0)) }
      guard let previous, !canHoldFocus(previous) else { return }
      let seen: Int = placements
      Reaction.runBeforeNextEvent {
        guard let window, placements == seen, window.isVisible, !isInMenu(last) else { return }
        fallback()
      }
    }
  }

  static func focus(_ widget: UnsafeMutablePointer<GtkWidget>) {
    if gtk_widget_grab_focus(widget) != 0 { placements += 1 }
  }

  private static func canHoldFocus(_ widget: Object) -> Bool {
    gtk_widget_get_mapped(widget.cast()) != 0 && gtk_widget_is_sensitive(widget.cast()) != 0
  }

  private static func isInMenu(_ focus: Object?) -> Bool {
    guard let focus, let menu = gtk_widget_get_ancestor(focus.cast(), gtk_popover_get_type())
    else { return false }
    return gtk_widget_get_visible(menu) != 0
  }
}
