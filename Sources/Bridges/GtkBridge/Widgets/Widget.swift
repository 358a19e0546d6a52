import CGtkShim
import DragDrop

package enum Alignment {
  case fill, start, center, end

  var gtk: GtkAlign {
    switch self {
    case .fill: GTK_ALIGN_FILL
    case .start: GTK_ALIGN_START
    case .center: GTK_ALIGN_CENTER
    case .end: GTK_ALIGN_END
    }
  }
}

package class Widget: Object {
  var widget: UnsafeMutablePointer<GtkWidget> { cast() }

  package var isVisible: Bool {
    get { gtk_widget_get_visible(widget) != 0 }
    set { gtk_widget_set_visible(widget, newValue.gboolean) }
  }

  package var opacity: Double {
    get { gtk_widget_get_opacity(widget) }
    set { gtk_widget_set_opacity(widget, newValue) }
  }

  package var bounds: Rect {
    Rect(
      x: 0, y: 0, width: Double(gtk_widget_get_width(widget)),
      height: Double(gtk_widget_get_height(widget)))
  }

  /// The number of device pixels in a point.
  package var scale: Double { Double(gtk_widget_get_scale_factor(widget)) }

  /// False while the window is not the active one.
  package var hasFocusWithin: Bool {
    gtk_widget_get_state_flags(widget).rawValue & GTK_STATE_FLAG_FOCUS_WITHIN.rawValue != 0
  }

  /// Whether it has the focus, or will have when its window is next active.
  package var holdsWindowsFocus: Bool {
    guard let focus = gtk_widget_get_root(widget).flatMap(gtk_root_get_focus) else { return false }
    return focus == widget || gtk_widget_is_ancestor(focus, widget) != 0
  }

  /// The height of a line of its text, which grows with the desktop's setting for large text.
  package var lineHeight: Double {
    let metrics: OpaquePointer? = pango_context_get_metrics(
      gtk_widget_get_pango_context(widget), nil, nil
    ).map(OpaquePointer.init)
    defer { pango_font_metrics_unref(UnsafeMutablePointer(metrics)) }
    return
      (Double(pango_font_metrics_get_height(UnsafeMutablePointer(metrics))) / Double(PANGO_SCALE))
      .rounded(.up)
  }

  /// False if the desktop has turned animations off.
  package var animates: Bool { adw_get_enable_animations(widget) != 0 }

  package func setStyle(_ name: String, _ isOn: Bool) {
    if isOn {
      gtk_widget_add_css_class(widget, name)
    } else {
      gtk_widget_remove_css_class(widget, name)
    }
  }

  @discardableResult
  package func styled(_ names: String...) -> Self {
    for name in names { setStyle(name, true) }
    return self
  }

  @discardableResult
  package func aligned(_ horizontal: Alignment, _ vertical: Alignment) -> Self {
    gtk_widget_set_halign(widget, horizontal.gtk)
    gtk_widget_set_valign(widget, vertical.gtk)
    return self
  }

  @discardableResult
  package func expanding(horizontally: Bool = false, vertically: Bool = false) -> Self {
    gtk_widget_set_hexpand(widget, horizontally.gboolean)
    gtk_widget_set_vexpand(widget, vertically.gboolean)
    return self
  }

  /// Sets the minimum size. -1 keeps the natural size in that direction.
  @discardableResult
  package func sized(width: Int = -1, height: Int = -1) -> Self {
    gtk_widget_set_size_request(widget, Int32(width), Int32(height))
    return self
  }

  /// Lets the pointer through to what lies beneath.
  @discardableResult
  package func ignoringPointer() -> Self {
    setTakesPointer(false)
    return self
  }

  package func setTakesPointer(_ takesPointer: Bool) {
    gtk_widget_set_can_target(widget, takesPointer.gboolean)
  }

  /// Sets the margin at the end of the line: on the right, or on the left from right to left.
  package func setEndMargin(_ margin: Double) {
    gtk_widget_set_margin_end(widget, Int32(margin.rounded()))
  }

  /// Sets the margins at the start of the line and at the top.
  package func setMargins(start: Double, top: Double = 0) {
    gtk_widget_set_margin_start(widget, Int32(max(start, 0).rounded()))
    gtk_widget_set_margin_top(widget, Int32(max(top, 0).rounded()))
  }

  /// The width that it asks for.
  package var naturalWidth: Double {
    var width: Int32 = 0
    gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, nil, &width, nil, nil)
    return Double(width)
  }

  /// Takes a CSS name, such as `crosshair` or `none`. Nil is the usual pointer.
  package func setCursor(_ name: String?) {
    guard
      name
        != gtk_widget_get_cursor(widget).flatMap(gdk_cursor_get_name).map({ String(cString: $0) })
    else { return }
    gtk_widget_set_cursor_from_name(widget, name)
  }

  package func setEnabled(_ isEnabled: Bool) {
    gtk_widget_set_sensitive(widget, isEnabled.gboolean)
  }

  @discardableResult
  package func clipped() -> Self {
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN)
    return self
  }

  @discardableResult
  package func skippedByFocus() -> Self {
    gtk_widget_set_can_focus(widget, 0)
    return self
  }

  /// Sets the name that screen readers give the widget.
  @discardableResult
  package func named(_ name: String) -> Self {
    salon_accessible_set_label(widget, name)
    return self
  }

  /// What a screen reader says after the name.
  package func described(_ text: String) {
    salon_accessible_set_description(widget, text)
  }

  /// The tooltip is plain text, not markup.
  package func setTooltip(_ text: String?) {
    gtk_widget_set_tooltip_text(widget, text)
  }

  /// Activates the default widget of this widget's window, as Enter does.
  package func activateDefault() {
    gtk_widget_activate_default(widget)
  }

  package func grabFocus() {
    FocusKeeper.focus(widget)
  }

  package func redraw() {
    gtk_widget_queue_draw(widget)
  }

  /// Converts a point to another widget's coordinates. Nil if the two are not in one window.
  package func convert(_ point: Point, to other: Widget) -> Point? {
    var converted = graphene_point_t(x: Float(point.x), y: Float(point.y))
    guard gtk_widget_get_root(widget) != nil,
      gtk_widget_get_root(widget) == gtk_widget_get_root(other.widget),
      salon_widget_convert(widget, other.widget, &converted) != 0
    else { return nil }
    return Point(x: Double(converted.x), y: Double(converted.y))
  }

  package func convert(_ rect: Rect, to other: Widget) -> Rect? {
    convert(Point(x: rect.x, y: rect.y), to: other).map {
      Rect(x: $0.x, y: $0.y, width: rect.width, height: rect.height)
    }
  }
}
