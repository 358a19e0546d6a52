import CGtkShim

/// Groups of rows, as in a window of preferences. Its texts are plain.
package final class SettingsPage: Widget {
  package init(_ groups: [(title: String, rows: [SettingsRow])]) {
    super.init(taking: adw_preferences_page_new())
    for (title, rows) in groups {
      let group = Widget(taking: adw_preferences_group_new())
      adw_preferences_group_set_title(group.cast(), escapingMarkup(title))
      for row in rows { adw_preferences_group_add(group.cast(), row.widget) }
      withExtendedLifetime(group) { adw_preferences_page_add(cast(), group.cast()) }
    }
    expanding(vertically: true)
  }
}

package final class SettingsRow: Widget {
  private init(_ row: UnsafeMutablePointer<GtkWidget>?, title: String, subtitle: String) {
    super.init(taking: row)
    adw_preferences_row_set_title(cast(), escapingMarkup(title))
    adw_action_row_set_subtitle(cast(), escapingMarkup(subtitle))
  }

  package convenience init(_ title: String, subtitle: String) {
    self.init(adw_action_row_new(), title: title, subtitle: subtitle)
  }

  package convenience init(
    _ title: String, subtitle: String = "", options: [String], selected: Int,
    chosen: @escaping @MainActor (Int) -> Void
  ) {
    self.init(adw_combo_row_new(), title: title, subtitle: subtitle)
    let list: Object = withStringList(options) {
      Object(taking: UnsafeMutableRawPointer(gtk_string_list_new($0)))
    }
    withExtendedLifetime(list) { adw_combo_row_set_model(cast(), list.opaque) }
    adw_combo_row_set_selected(cast(), guint(selected))
    on("notify::selected") { [row = raw] _ in
      let index = Int(
        adw_combo_row_get_selected(row.assumingMemoryBound(to: AdwComboRow.self)))
      if options.indices.contains(index) { chosen(index) }
    }
  }

  package convenience init(
    _ title: String, subtitle: String = "", isOn: Bool,
    switched: @escaping @MainActor (Bool) -> Void
  ) {
    self.init(title, subtitle: subtitle)
    let toggle = Widget(taking: gtk_switch_new()).aligned(.end, .center)
    gtk_switch_set_active(toggle.opaque, isOn.gboolean)
    toggle.on("notify::active") { [pointer = toggle.opaque] _ in
      switched(gtk_switch_get_active(pointer) != 0)
    }
    adw_action_row_add_suffix(cast(), toggle.widget)
    withExtendedLifetime(toggle) { adw_action_row_set_activatable_widget(cast(), toggle.widget) }
  }

  /// `keys` are written as `<Control>z`, with a space between alternatives.
  package convenience init(_ title: String, keys: String) {
    self.init(title, subtitle: "")
    let label = Widget(taking: salon_shortcut_label_new(keys)).aligned(.end, .center)
    withExtendedLifetime(label) { adw_action_row_add_suffix(cast(), label.widget) }
  }
}
