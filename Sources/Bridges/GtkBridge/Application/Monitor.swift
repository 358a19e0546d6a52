import CGtkShim

package final class Monitor: Object {
  package static var all: [Monitor] {
    let list = gdk_display_get_monitors(gdk_display_get_default())
    return (0..<g_list_model_get_n_items(list)).map {
      Monitor(taking: g_list_model_get_item(list, $0))
    }
  }

  /// Whether it is a laptop's own panel, by the names that the kernel gives their connectors.
  package var isBuiltIn: Bool {
    let connector = gdk_monitor_get_connector(opaque).map { String(cString: $0) } ?? ""
    return ["eDP", "LVDS", "DSI"].contains(where: connector.hasPrefix)
  }

  /// Whether it has the most of a window.
  package func shows(_ window: Window) -> Bool {
    gtk_native_get_surface(window.opaque).map {
      gdk_display_get_monitor_at_surface(gdk_display_get_default(), $0)
    } == opaque
  }

  package func fill(with window: Window) {
    gtk_window_fullscreen_on_monitor(window.cast(), opaque)
  }
}
