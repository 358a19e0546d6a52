import GalleryModel
import SQLiteBridge

/// The table `sections`: the headings in the galleries' order.
package struct SectionTable {
  private static let selectSections: String =
    "SELECT id, gallery, position, name, is_folded FROM sections"

  let database: Database

  package subscript(id: SectionID) -> Section? {
    get throws { try database.first(Self.selectSections + " WHERE id = ?", id, read: Self.section) }
  }

  /// A gallery's sections, in order.
  package func all(in gallery: GalleryID) throws -> [Section] {
    let query = Self.selectSections + " WHERE gallery = ? ORDER BY position"
    return try database.rows(query, gallery, read: Self.section)
  }

  package func hasAny(in gallery: GalleryID) throws -> Bool {
    try database.exists("FROM sections WHERE gallery = ?", gallery)
  }

  /// The section that a picture is in, or would be restored to.
  package func section(of picture: PictureID) throws -> Section? {
    let query = """
      \(Self.selectSections)
      WHERE gallery = (SELECT gallery FROM pictures WHERE id = ?1)
        AND position < (SELECT position FROM pictures WHERE id = ?1)
      ORDER BY position DESC LIMIT 1
      """
    return try database.first(query, picture, read: Self.section)
  }

  package func section(after section: Section) throws -> Section? {
    try self.section(after: section.key, in: section.gallery)
  }

  /// The number of its live pictures.
  package func pictureCount(of section: Section) throws -> Int {
    let query = """
      SELECT count(*) AS count FROM pictures INDEXED BY tiles
      WHERE gallery = ? AND position > ? AND position < ? AND lifecycle = 'live'
      """
    return try database.first(query, section.gallery, section.key, end(of: section)) {
      $0.int("count")
    } ?? 0
  }

  func folded(in gallery: GalleryID) throws -> [Section] {
    let query = Self.selectSections + " WHERE gallery = ? AND is_folded"
    return try database.rows(query, gallery, read: Self.section)
  }

  func section(at place: Place) throws -> Section? {
    try section(before: place.key, in: place.gallery)
  }

  func section(before key: OrderKey, in gallery: GalleryID) throws -> Section? {
    let query =
      Self.selectSections + " WHERE gallery = ? AND position < ? ORDER BY position DESC LIMIT 1"
    return try database.first(query, gallery, key, read: Self.section)
  }

  func section(after key: OrderKey, in gallery: GalleryID) throws -> Section? {
    let query =
      Self.selectSections + " WHERE gallery = ? AND position > ? ORDER BY position LIMIT 1"
    return try database.first(query, gallery, key, read: Self.section)
  }

  /// The key at which a section's pictures end.
  func end(of section: Section) throws -> OrderKey {
    try self.section(after: section)?.key ?? .last
  }

  // MARK: Writing

  func insert(named name: String, in gallery: GalleryID, at key: OrderKey) throws -> SectionID {
    try database.run(
      "INSERT INTO sections (gallery, position, name) VALUES (?, ?, ?)", gallery, key, name)
    return SectionID(database.lastInsertedID)
  }

  func save(_ section: Section) throws {
    let statement = """
      INSERT INTO sections (id, gallery, position, name, is_folded) VALUES (?1, ?2, ?3, ?4, ?5)
      ON CONFLICT (id) DO UPDATE SET position = ?3, name = ?4, is_folded = ?5
      """
    try database.run(
      statement, section.id, section.gallery, section.key, section.name, section.isFolded)
  }

  func delete(_ id: SectionID) throws {
    try database.run("DELETE FROM sections WHERE id = ?", id)
  }

  private static func section(_ row: Row) -> Section {
    Section(
      id: SectionID(row.int64("id")), gallery: row.galleryID("gallery"), key: row.key("position"),
      name: row.text("name"), isFolded: row.bool("is_folded"))
  }
}
