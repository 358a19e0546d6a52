import CGtkShim

/// A box that takes the focus for a drawing inside it. A plain box has no name for a screen reader.
package final class Surface: Widget {
  package init(_ canvas: Canvas) {
    super.init(taking: salon_group_new())
    gtk_box_append(cast(), canvas.expanding(horizontally: true, vertically: true).widget)
    gtk_widget_set_focusable(widget, 1)
  }
}
