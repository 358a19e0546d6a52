import CGtkShim

/// Groups of rows, as in a window of preferences. Its texts are plain.
package final class SettingsPage: Widget {
  package init(_ groups: [SettingsGroup]) {
    super.init(taking: adw_preferences_page_new())
    for group in groups { adw_preferences_page_add(cast(), group.cast()) }
    expanding(vertically: true)
  }
}

package final class SettingsGroup: Widget {
  package init(_ title: String, rows: [Widget]) {
    super.init(taking: adw_preferences_group_new())
    adw_preferences_group_set_title(cast(), escapingMarkup(title))
    for row in rows { adw_preferences_group_add(cast(), row.widget) }
  }
}
