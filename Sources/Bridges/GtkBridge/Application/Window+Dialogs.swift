import CGtkShim
import Posix

extension Window {
  /// Shows a page in a dialog, which closes with Escape.
  package func showPanel(_ title: String, _ page: SettingsPage, width: Int, height: Int) {
    let content = Stack(.vertical, [Widget(taking: adw_header_bar_new()), page])
    withExtendedLifetime(content) {
      salon_show_panel(cast(), title, content.widget, Int32(width), Int32(height))
    }
  }

  package func showAbout(comments: String, licence: String, translators: String) {
    salon_show_about(
      cast(), Installation.applicationID, Installation.version, escapingMarkup(comments),
      escapingMarkup(licence), translators)
  }

  /// Shows GTK's own words for a failure, if there was one.
  func report(_ failure: UnsafePointer<CChar>?, heading: String) {
    if let failure, isVisible { showMessage(heading, body: String(cString: failure)) }
  }
}
