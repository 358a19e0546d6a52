import CGio

package enum Markup {
  /// Makes a text safe inside an element or a quoted attribute of HTML, XML or Pango markup.
  package static func escape(_ text: String) -> String {
    String(taking: g_markup_escape_text(text, -1)) ?? ""
  }
}
