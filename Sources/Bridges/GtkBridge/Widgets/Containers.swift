import CGtkShim

/// A `GtkBox`.
package class Stack: Widget {
  package enum Axis {
    case horizontal, vertical

    fileprivate var orientation: GtkOrientation {
      self == .horizontal ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL
    }
  }

  package init(_ axis: Axis, spacing: Int = 0, _ children: [Widget] = []) {
    super.init(
      taking: gtk_box_new(
        axis.orientation, Int32(spacing))
    )
    for child in children { append(child) }
  }

  package func setAxis(_ axis: Axis) {
    gtk_orientable_set_orientation(opaque, axis.orientation)
  }

  package func append(_ child: Widget) {
    gtk_box_append(cast(), child.widget)
  }

  package func remove(_ child: Widget) {
    gtk_box_remove(cast(), child.widget)
  }

  package func setChildren(_ children: [Widget]) {
    while let child = gtk_widget_get_first_child(widget) { gtk_box_remove(cast(), child) }
    for child in children { append(child) }
  }
}

/// Layers on top of a base, which alone decides the size.
package final class Overlay: Widget {
  package init(_ base: Widget, _ layers: [Widget] = []) {
    super.init(taking: gtk_overlay_new())
    gtk_overlay_set_child(opaque, base.widget)
    for layer in layers { add(layer: layer) }
  }

  package func add(layer: Widget) {
    gtk_overlay_add_overlay(opaque, layer.widget)
  }
}

package final class Revealer: Widget {
  package enum Transition {
    case slidingUp
    /// The revealer keeps its size while the child is hidden.
    case fading
  }

  package init(_ child: Widget, by transition: Transition) {
    super.init(taking: gtk_revealer_new())
    gtk_revealer_set_child(opaque, child.widget)
    gtk_revealer_set_transition_duration(opaque, 160)
    gtk_revealer_set_transition_type(
      opaque,
      transition == .fading
        ? GTK_REVEALER_TRANSITION_TYPE_CROSSFADE : GTK_REVEALER_TRANSITION_TYPE_SLIDE_UP)
  }

  package func setRevealed(_ isRevealed: Bool) {
    gtk_revealer_set_reveal_child(opaque, isRevealed.gboolean)
  }
}

/// Scrolls its child vertically.
package final class ScrolledWindow: Widget {
  package init(_ child: Widget) {
    super.init(taking: gtk_scrolled_window_new())
    gtk_scrolled_window_set_policy(opaque, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_child(opaque, child.widget)
  }

  /// Scrolls sideways instead, with no scroll bar, when the child is too wide.
  package func sideways() -> Self {
    gtk_scrolled_window_set_policy(opaque, GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER)
    let position = gtk_scrolled_window_get_hadjustment(opaque)
    // Most mice have only an upright wheel.
    onWheel { clicks, _ in
      gtk_adjustment_set_value(position, gtk_adjustment_get_value(position) + clicks * 60)
      return clicks != 0
    }

    return self
  }

  /// Keeps the scroll bar in view whenever there is more, even while the pointer is elsewhere.
  package func showingScrollBar() -> Self {
    gtk_scrolled_window_set_overlay_scrolling(opaque, 0)
    return self
  }

  package func scroll(byPages pages: Double) {
    let position = gtk_scrolled_window_get_vadjustment(opaque)
    let distance = pages * gtk_adjustment_get_page_size(position)
    gtk_adjustment_set_value(position, gtk_adjustment_get_value(position) + distance)
  }

  /// Makes the window as high as its content, up to a limit.
  package func fitting(upToHeight height: Int) -> Self {
    gtk_scrolled_window_set_propagate_natural_height(opaque, 1)
    gtk_scrolled_window_set_max_content_height(opaque, Int32(height))
    return self
  }
}

package final class HeaderBar: Widget {
  /// `end` lists its widgets from the window's edge inwards.
  package init(start: [Widget], title: Widget, end: [Widget]) {
    super.init(taking: adw_header_bar_new())
    adw_header_bar_set_title_widget(opaque, title.widget)
    for child in start { adw_header_bar_pack_start(opaque, child.widget) }
    for child in end { adw_header_bar_pack_end(opaque, child.widget) }
  }

  /// Of two header bars side by side, each shows the window's buttons only at its outer edge.
  package func showWindowButtons(atStart: Bool, atEnd: Bool) {
    adw_header_bar_set_show_start_title_buttons(opaque, atStart.gboolean)
    adw_header_bar_set_show_end_title_buttons(opaque, atEnd.gboolean)
  }
}

/// A side panel beside some content, which folds over it when there is no room for both.
package final class SplitView: Widget {
  package init(panel: Widget, content: Widget, isAtEnd: Bool = false) {
    super.init(taking: salon_split_new(panel.widget, content.widget, isAtEnd.gboolean))
    // The focus may still be in the covered content, which would take Escape for itself.
    content.onKey { [weak self] key in
      guard let self, key.name == "Escape", isFolded, showsPanel else { return false }
      showsPanel = false
      return true
    }
  }

  private var view: Object { Object.retaining(OpaquePointer(salon_split_get_view(widget))) }

  package var isFolded: Bool { salon_object_get_boolean(view.raw, SALON_SPLIT_IS_FOLDED) != 0 }

  package var showsPanel: Bool {
    get { salon_object_get_boolean(view.raw, SALON_SPLIT_SHOWS_PANEL) != 0 }
    set { salon_object_set_boolean(view.raw, SALON_SPLIT_SHOWS_PANEL, newValue.gboolean) }
  }

  /// Hides a panel that lies over the content. One that lies beside it stays.
  package func uncoverContent() {
    if isFolded { showsPanel = false }
  }

  package func onPanelChange(_ handler: @escaping @MainActor () -> Void) {
    view.on("notify::" + String(cString: SALON_SPLIT_SHOWS_PANEL)) { _ in handler() }
  }

  package func onFold(_ handler: @escaping @MainActor () -> Void) {
    view.on("notify::" + String(cString: SALON_SPLIT_IS_FOLDED)) { _ in handler() }
  }
}
