import GLibBridge
import GalleryModel
import SQLiteBridge
import Texts

/// The tables `tags` and `taggings`. Names that differ only in letter case are one tag.
package struct TagTable {
  struct StoredTag {
    let id: Int64
    let name: String
  }

  /// The column `tags` for a query on `pictures`. No name has a line break.
  static let column: String = """
    (SELECT group_concat(name, char(10)) FROM taggings JOIN tags ON tags.id = tag
      WHERE taggings.original = pictures.original) AS tags
    """

  let database: Database

  /// A row that has `column`.
  static func names(_ row: Row) -> [String] {
    guard let joined = row.optionalText("tags") else { return [] }
    let names = joined.utf8.split(separator: 10).map { String(decoding: $0, as: UTF8.self) }
    return names.count == 1 ? names : names.map { ($0.caseFolded, $0) }.sorted(by: <).map(\.1)
  }

  /// The tags that have a picture outside the trash, in the order of the user's alphabet.
  package func inUse() throws -> [Tag] {
    guard try database.exists("FROM tags") else { return [] }
    // Few pictures are out of sight, so it is quicker to take those away than to look at every one.
    let query = """
      WITH gone (id) AS (SELECT id FROM galleries WHERE lifecycle != 'live'),
      unseen (original, sha256) AS (
        SELECT original, sha256 FROM pictures WHERE lifecycle = 'trashed'
        UNION SELECT original, sha256 FROM pictures WHERE lifecycle IN ('undone', 'cancelled')
        UNION SELECT original, sha256 FROM pictures WHERE gallery IN gone),
      hidden (tag, count) AS (
        SELECT tag, count(*) FROM unseen CROSS JOIN taggings USING (original)
        WHERE NOT EXISTS (SELECT 1 FROM pictures
          WHERE sha256 = unseen.sha256 AND lifecycle = 'live' AND gallery NOT IN gone)
        GROUP BY tag)
      SELECT id, name,
        (SELECT count(*) FROM taggings WHERE tag = id) - coalesce(hidden.count, 0) AS count
      FROM tags LEFT JOIN hidden ON hidden.tag = id
      """
    let tags = try database.rows(query) {
      Tag(id: $0.int64("id"), name: $0.text("name"), count: $0.int("count"))
    }
    let ordered = tags.filter { $0.count > 0 }.map { (order: NaturalOrder($0.name), tag: $0) }
    return ordered.sorted { $0.order < $1.order }.map(\.tag)
  }

  /// How the library spells a tag, or nil if it has no such tag.
  package func spelling(of name: String) throws -> String? { try self[name]?.name }

  subscript(name: String) -> StoredTag? {
    get throws {
      let query = "SELECT id, name FROM tags WHERE folded_name = ?"
      return try database.first(query, name.asTagName.caseFolded, read: Self.tag)
    }
  }

  func all() throws -> [StoredTag] {
    try database.rows("SELECT id, name FROM tags", read: Self.tag)
  }

  func forEachOriginal(of tag: StoredTag, _ body: (OriginalID) -> Void) throws {
    try database.forEachRow("SELECT original FROM taggings WHERE tag = ?", [tag.id]) {
      body(OriginalID($0.int64("original")))
    }
  }

  func originals(of tag: StoredTag, limit: Int = .max) throws -> [OriginalID] {
    try database.rows("SELECT original FROM taggings WHERE tag = ? LIMIT ?", tag.id, limit) {
      OriginalID($0.int64("original"))
    }
  }

  // MARK: Writing

  func findOrInsert(_ name: String) throws -> StoredTag {
    if let tag = try self[name] { return tag }
    try database.run("INSERT INTO tags (name, folded_name) VALUES (?, ?)", name, name.caseFolded)
    return StoredTag(id: database.lastInsertedID, name: name)
  }

  func rename(_ tag: StoredTag, to name: String) throws {
    try database.run(
      "UPDATE tags SET name = ?, folded_name = ? WHERE id = ?", name, name.caseFolded, tag.id)
  }

  /// Returns those of the originals that still exist and did not have the tag.
  func add(_ tag: StoredTag, to originals: [OriginalID]) throws -> [OriginalID] {
    let statement = """
      INSERT OR IGNORE INTO taggings (tag, original)
      SELECT ?, originals.id FROM json_each(?) CROSS JOIN originals ON originals.id = value
      RETURNING original
      """
    return try database.rows(statement, tag.id, IDArray(originals)) {
      OriginalID($0.int64("original"))
    }
  }

  /// Returns those of the originals that had the tag.
  func remove(_ tag: StoredTag, from originals: [OriginalID]) throws -> [OriginalID] {
    let statement = """
      DELETE FROM taggings WHERE tag = ? AND original IN (SELECT value FROM json_each(?))
      RETURNING original
      """
    return try database.rows(statement, tag.id, IDArray(originals)) {
      OriginalID($0.int64("original"))
    }
  }

  func deleteIfUnused(_ tag: StoredTag) throws {
    try database.run(
      "DELETE FROM tags WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM taggings WHERE tag = ?1)",
      tag.id)
  }

  func deleteAllUnused() throws {
    try database.run("DELETE FROM tags WHERE NOT EXISTS (SELECT 1 FROM taggings WHERE tag = id)")
  }

  private static func tag(_ row: Row) -> StoredTag {
    StoredTag(id: row.int64("id"), name: row.text("name"))
  }
}
