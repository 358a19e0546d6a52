import CGtkShim

/// A widget as it looked in one frame.
package final class Still: Object {}

/// Keeps a widget's latest frame, which GTK itself drops as soon as the widget changes.
package final class StillCamera: Object {
  package init(_ widget: Widget) {
    super.init(taking: UnsafeMutableRawPointer(gtk_widget_paintable_new(widget.widget)))
  }

  package func take() -> Still {
    Still(taking: UnsafeMutableRawPointer(gdk_paintable_get_current_image(opaque)))
  }
}
