/// What is written about a picture. A copy starts with the same texts, and is edited by itself.
package struct PictureTexts: Equatable, Sendable {
  package var title: String
  package var note: String
  /// The URL that the picture came from.
  package var source: String?
  /// The URL of the page that it was on.
  package var page: String?

  package init(title: String, note: String = "", source: String? = nil, page: String? = nil) {
    self.title = title
    self.note = note
    self.source = source
    self.page = page
  }
}
