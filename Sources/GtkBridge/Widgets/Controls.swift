import CGtkShim

package final class Button: Widget {
  package init(_ label: String, clicked: @escaping @MainActor () -> Void) {
    super.init(taking: gtk_button_new_with_label(label))
    on("clicked") { _ in clicked() }
  }

  /// `name` is its tooltip, and what assistive technology calls it.
  package init(icon: String, name: String, clicked: @escaping @MainActor () -> Void) {
    super.init(taking: gtk_button_new_from_icon_name(icon))
    named(name).setTooltip(name)
    on("clicked") { _ in clicked() }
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

package final class TextField: Widget {
  package init(placeholder: String) {
    super.init(taking: gtk_entry_new())
    gtk_entry_set_placeholder_text(cast(), placeholder)
    gtk_entry_set_activates_default(cast(), 1)
  }

  package var text: String {
    get { String(cString: gtk_editable_get_text(opaque)) }
    set { gtk_editable_set_text(opaque, newValue) }
  }
}
