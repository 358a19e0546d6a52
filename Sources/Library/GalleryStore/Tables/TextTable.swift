import GLibBridge
import GalleryModel
import SQLiteBridge
import Texts

/// The table `texts`: each picture's `PictureTexts`, and the folded text that search looks through.
struct TextTable {
  /// The columns that hold a `PictureTexts`, in the order in which `save` binds them.
  static let columns: String = "title, note, source, page"

  let database: Database

  /// A row that has `columns`.
  static func texts(_ row: Row) -> PictureTexts {
    PictureTexts(
      title: row.text("title"), note: row.text("note"), source: row.optionalText("source"),
      page: row.optionalText("page"))
  }

  subscript(id: PictureID) -> PictureTexts? {
    get throws {
      try database.first("SELECT \(Self.columns) FROM texts WHERE id = ?", id, read: Self.texts)
    }
  }

  /// Whether a person chose the texts, so that no import may overwrite or drop them.
  func isDescribed(_ id: PictureID) throws -> Bool {
    try database.exists("FROM texts WHERE id = ? AND is_described", id)
  }

  func setDescribed(_ isDescribed: Bool, _ id: PictureID) throws {
    try database.run("UPDATE texts SET is_described = ? WHERE id = ?", isDescribed, id)
  }

  func save(_ texts: PictureTexts, of id: PictureID, isDescribed: Bool) throws {
    let statement = """
      INSERT OR REPLACE INTO texts (id, is_described, search_text, \(Self.columns))
      VALUES (?, ?, ?, ?, ?, ?, ?)
      """
    try database.run(
      statement, id, isDescribed, Self.searchText(of: texts), texts.title, texts.note, texts.source,
      texts.page)
  }

  func copy(from id: PictureID, to copy: PictureID) throws {
    let statement = """
      INSERT INTO texts (id, is_described, search_text, \(Self.columns))
      SELECT ?, is_described, search_text, \(Self.columns) FROM texts WHERE id = ?
      """
    try database.run(statement, copy, id)
  }

  private static func searchText(of texts: PictureTexts) -> String {
    // A URL's fragment is left out, so that it never answers a search for a #tag.
    let urls = [texts.source, texts.page].compactMap { url in
      url.map { PercentEncoding.decodeText($0.prefix { $0 != "#" }) }
    }
    return ([texts.title, texts.note] + urls).joined(separator: "\n").foldedForSearch
  }

  /// In the order given. The pictures must exist.
  func forEachTitle(of ids: ArraySlice<PictureID>, _ body: (String) -> Void) throws {
    let query = "SELECT title FROM json_each(?) CROSS JOIN texts ON texts.id = value"
    try database.forEachRow(query, [IDArray(ids)]) { body($0.text("title")) }
  }

}
