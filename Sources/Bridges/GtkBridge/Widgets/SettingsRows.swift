import CGtkShim

/// A row of a `SettingsGroup`. The handlers of all kinds hear only of the user's changes.
package class SettingsRow: Widget {
  /// Outlives the wrapper, as the handlers do.
  @MainActor
  fileprivate final class Echo {
    var isMuted: Bool = false
  }

  private let echo: Echo = Echo()

  fileprivate init(_ row: UnsafeMutablePointer<GtkWidget>?, title: String, subtitle: String = "") {
    super.init(taking: row)
    adw_preferences_row_set_title(cast(), escapingMarkup(title))
    if !subtitle.isEmpty { adw_action_row_set_subtitle(cast(), escapingMarkup(subtitle)) }
  }

  package convenience init(_ title: String, subtitle: String) {
    self.init(adw_action_row_new(), title: title, subtitle: subtitle)
  }

  /// `keys` are written as `<Control>z`, with a space between alternatives.
  package convenience init(_ title: String, keys: String) {
    self.init(title, subtitle: "")
    // Side by side, several combinations would be too wide for a narrow window.
    let lines = keys.contains("<") ? keys.split(separator: " ").map(String.init) : [keys]
    let labels = lines.map { Widget(taking: salon_shortcut_label_new($0)).aligned(.end, .center) }
    addSuffix(Stack(.vertical, spacing: 4, labels).styled("keys"))
  }

  package func setSubtitle(_ text: String) {
    adw_action_row_set_subtitle(cast(), escapingMarkup(text))
  }

  package func addSuffix(_ suffix: Widget) {
    adw_action_row_add_suffix(cast(), suffix.aligned(.end, .center).widget)
  }

  fileprivate func addControl(_ control: Widget) {
    addSuffix(control)
    adw_action_row_set_activatable_widget(cast(), control.widget)
  }

  fileprivate func listen(
    to signal: String, of source: Object, _ handler: @escaping @MainActor () -> Void
  ) {
    source.on(signal) { [echo] _ in if !echo.isMuted { handler() } }
  }

  fileprivate func silently(_ change: () -> Void) {
    echo.isMuted = true
    change()
    echo.isMuted = false
  }
}

package final class ChoiceRow: SettingsRow {
  private var options: [String] = []

  package init(
    _ title: String, subtitle: String = "", options: [String], selected: Int = 0,
    chosen: @escaping @MainActor (Int) -> Void
  ) {
    super.init(adw_combo_row_new(), title: title, subtitle: subtitle)
    show(options, selected: selected)
    listen(to: "notify::selected", of: self) { [row = raw] in
      let index = adw_combo_row_get_selected(row.assumingMemoryBound(to: AdwComboRow.self))
      if index != .max { chosen(Int(index)) }
    }
    // Orca speaks a row's title twice, and never its choice.
    on("notify::selected-item") { [row = widget] _ in Self.describeChoice(of: row) }
    Self.describeChoice(of: widget)
  }

  private static func describeChoice(of row: UnsafeMutablePointer<GtkWidget>) {
    let combo = UnsafeMutableRawPointer(row).assumingMemoryBound(to: AdwComboRow.self)
    guard let item = adw_combo_row_get_selected_item(combo) else { return }
    gtk_accessible_reset_relation(OpaquePointer(row), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY)
    salon_accessible_set_description(row, gtk_string_object_get_string(OpaquePointer(item)))
  }

  package func show(_ options: [String], selected: Int) {
    silently {
      if options != self.options {
        let list: Object = withStringList(options) {
          Object(taking: UnsafeMutableRawPointer(gtk_string_list_new($0)))
        }
        withExtendedLifetime(list) { adw_combo_row_set_model(cast(), list.opaque) }
      }
      adw_combo_row_set_selected(cast(), guint(selected))
    }
    self.options = options
  }
}

package final class SwitchRow: SettingsRow {
  private let toggle: Widget = Widget(taking: gtk_switch_new())

  package init(
    _ title: String, subtitle: String = "", isOn: Bool = false,
    switched: @escaping @MainActor (Bool) -> Void
  ) {
    super.init(adw_action_row_new(), title: title, subtitle: subtitle)
    // The row itself takes the focus and the keys.
    addControl(toggle.skippedByFocus())
    show(isOn)
    listen(to: "notify::active", of: toggle) { [pointer = toggle.opaque] in
      switched(gtk_switch_get_active(pointer) != 0)
    }
  }

  package func show(_ isOn: Bool) {
    silently { gtk_switch_set_active(toggle.opaque, isOn.gboolean) }
  }
}

package final class NumberRow: SettingsRow {
  private let field: Widget

  package init(
    _ title: String, subtitle: String = "", range: ClosedRange<Int>, step: Int,
    changed: @escaping @MainActor (Int) -> Void
  ) {
    field = Widget(
      taking: gtk_spin_button_new_with_range(
        Double(range.lowerBound), Double(range.upperBound), Double(step)))
    super.init(adw_action_row_new(), title: title, subtitle: subtitle)
    addControl(field.named(title))
    // A wheel that scrolls the page must not change a number that passes under the pointer.
    field.leaveWheelToParent()
    listen(to: "value-changed", of: field) { [pointer = field.opaque] in
      changed(Int(gtk_spin_button_get_value_as_int(pointer)))
    }
  }

  /// What is being typed stays, unless the number is another.
  package func show(_ number: Int) {
    guard number != gtk_spin_button_get_value_as_int(field.opaque) else { return }
    silently { gtk_spin_button_set_value(field.opaque, Double(number)) }
  }

  /// Takes what has been typed, as leaving the field does.
  package func commit() {
    gtk_spin_button_update(field.opaque)
  }
}

package final class EntryRow: SettingsRow {
  package init(_ title: String, changed: @escaping @MainActor (String) -> Void) {
    super.init(adw_entry_row_new(), title: title)
    listen(to: "changed", of: self) { [pointer = opaque] in
      changed(String(cString: gtk_editable_get_text(pointer)))
    }
  }

  package func show(_ text: String) {
    guard text != String(cString: gtk_editable_get_text(opaque)) else { return }
    silently { gtk_editable_set_text(opaque, text) }
  }
}

/// Its colours are `0xRRGGBB`.
package final class ColorRow: SettingsRow {
  private let button: Widget = Widget(taking: salon_color_button_new())

  package init(_ title: String, chosen: @escaping @MainActor (UInt32) -> Void) {
    super.init(adw_action_row_new(), title: title)
    addControl(button.named(title))
    listen(to: "notify::rgba", of: button) { [pointer = button.widget] in
      chosen(chosenColor(of: pointer))
    }
  }

  package func show(_ color: UInt32) {
    var rgba = Color(color).rgba
    silently { salon_object_set_color(button.widget, "rgba", &rgba) }
  }
}

extension Widget {
  fileprivate func leaveWheelToParent() {
    for controller in controllers(ofType: gtk_event_controller_scroll_get_type()) {
      gtk_event_controller_set_propagation_phase(controller.opaque, GTK_PHASE_NONE)
    }
  }
}
