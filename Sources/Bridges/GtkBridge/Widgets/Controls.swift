import CGtkShim

/// A click leaves the keyboard's focus where it is.
package final class Button: Widget {
  private init(_ button: UnsafeMutablePointer<GtkWidget>?) {
    super.init(taking: button)
    gtk_widget_set_focus_on_click(widget, 0)
  }

  package convenience init(_ label: String, clicked: @escaping @MainActor () -> Void) {
    self.init(gtk_button_new_with_label(label))
    on("clicked") { _ in clicked() }
  }

  /// `name` is its tooltip, and what assistive technology calls it.
  package convenience init(icon: String, name: String, clicked: @escaping @MainActor () -> Void) {
    self.init(gtk_button_new_from_icon_name(icon))
    named(name).setTooltip(name)
    on("clicked") { _ in clicked() }
  }

  /// A button for one of the window's actions, which is greyed out with it.
  package convenience init(_ label: String, action: String) {
    self.init(gtk_button_new_with_label(label))
    gtk_actionable_set_action_name(opaque, "win.\(action)")
  }

  package convenience init(icon: String, name: String, action: String) {
    self.init(gtk_button_new_from_icon_name(icon))
    named(name).setTooltip(name)
    gtk_actionable_set_action_name(opaque, "win.\(action)")
  }

  package convenience init(content: Widget, action: String) {
    self.init(gtk_button_new())
    gtk_button_set_child(cast(), content.widget)
    gtk_actionable_set_action_name(opaque, "win.\(action)")
  }

  package convenience init(content: Widget, clicked: @escaping @MainActor () -> Void) {
    self.init(gtk_button_new())
    gtk_button_set_child(cast(), content.widget)
    on("clicked") { _ in clicked() }
  }

  /// A button that looks pressed while one of the window's toggles is on.
  package convenience init(icon: String, name: String, toggle: String) {
    self.init(gtk_toggle_button_new())
    setIcon(icon)
    named(name).setTooltip(name)
    gtk_actionable_set_action_name(opaque, "win.\(toggle)")
  }

  /// A button that is pressed only by `setPressed`, never by the click itself.
  package convenience init(
    toggleIcon icon: String, name: String, clicked: @escaping @MainActor () -> Void
  ) {
    self.init(gtk_toggle_button_new())
    setIcon(icon)
    named(name).setTooltip(name)
    on("clicked") { [weak self] _ in
      guard let self else { return }
      setPressed(gtk_toggle_button_get_active(cast()) == 0)
      clicked()
    }
  }

  /// For a toggle only.
  package func setPressed(_ isPressed: Bool) {
    gtk_toggle_button_set_active(cast(), isPressed.gboolean)
  }

  func setLabel(_ label: String) {
    gtk_button_set_label(cast(), label)
  }

  package func setIcon(_ name: String) {
    gtk_button_set_icon_name(cast(), name)
  }
}

package final class Slider: Widget {
  private var isSetting: Bool = false

  /// `moved` hears only of the user's changes.
  package init(
    _ range: ClosedRange<Double>, step: Double, moved: @escaping @MainActor (Double) -> Void
  ) {
    super.init(
      taking: gtk_scale_new_with_range(
        GTK_ORIENTATION_HORIZONTAL, range.lowerBound, range.upperBound, step))
    gtk_range_set_round_digits(cast(), -1)
    // In a menu these keys must go on to the next item.
    onKey { [weak self] key in
      guard let self, key.name == "Up" || key.name == "Down",
        let menu = gtk_widget_get_ancestor(widget, gtk_popover_get_type())
      else { return false }
      return gtk_widget_child_focus(
        menu, key.name == "Up" ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD) != 0
    }
    on("value-changed") { [weak self] _ in
      if let self, !isSetting { moved(gtk_range_get_value(cast())) }
    }
  }

  package func setValue(_ value: Double) {
    isSetting = true
    gtk_range_set_value(cast(), value)
    isSetting = false
  }
}
