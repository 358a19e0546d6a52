import GalleryModel
import SQLiteBridge
import Texts

/// The table `galleries`.
package struct GalleryTable {
  private static let selectGalleries: String = """
    SELECT id, name, position, lifecycle, trashed_at, count,
      (SELECT id FROM pictures WHERE gallery = galleries.id AND lifecycle = 'live' AND state = 'ready'
       ORDER BY position LIMIT 1) AS cover
    FROM galleries
    """

  let database: Database

  /// The gallery with this ID, in any lifecycle.
  package subscript(id: GalleryID) -> Gallery? {
    get throws {
      try database.first(Self.selectGalleries + " WHERE id = ?", id, read: Self.gallery)
    }
  }

  /// The live galleries, in the user's order.
  package func live() throws -> [Gallery] {
    try galleries("WHERE lifecycle = 'live' ORDER BY position")
  }

  /// The latest first.
  package func trashed() throws -> [Gallery] {
    try galleries("WHERE lifecycle = 'trashed' ORDER BY trashed_at DESC")
  }

  /// The galleries of every lifecycle.
  package func all() throws -> [Gallery] { try galleries("") }

  /// The live gallery of this name.
  package func id(named name: String) throws -> GalleryID? {
    let query = "SELECT id FROM galleries WHERE name = ? AND lifecycle = 'live'"
    return try database.first(query, name.asOneLine) { $0.galleryID("id") }
  }

  package func hasLiveGallery() throws -> Bool {
    try database.exists("FROM galleries WHERE lifecycle = 'live'")
  }

  /// The live galleries in their order, without the cost of finding their covers.
  func liveIDs() throws -> [GalleryID] {
    try database.rows("SELECT id FROM galleries WHERE lifecycle = 'live' ORDER BY position") {
      $0.galleryID("id")
    }
  }

  /// Nil if there is no such gallery.
  func lifecycle(of id: GalleryID) throws -> Lifecycle? {
    try database.first("SELECT lifecycle FROM galleries WHERE id = ?", id) {
      try $0.lifecycle("lifecycle")
    }
  }

  // MARK: Writing

  func insert(named name: String, before anchor: GalleryID?) throws -> GalleryID {
    try database.run(
      "INSERT INTO galleries (name, position) VALUES (?, ?)", name, try freeKey(before: anchor))
    return GalleryID(database.lastInsertedID)
  }

  func rename(_ id: GalleryID, to name: String) throws {
    try database.run("UPDATE galleries SET name = ? WHERE id = ?", name, id)
  }

  func move(_ id: GalleryID, before anchor: GalleryID?) throws {
    try database.run(
      "UPDATE galleries SET position = ? WHERE id = ?", try freeKey(before: anchor), id)
  }

  func setLifecycle(_ lifecycle: Lifecycle, of id: GalleryID, now: Int64) throws {
    try database.run(
      "UPDATE galleries SET lifecycle = ?, trashed_at = ? WHERE id = ?", lifecycle,
      lifecycle.trashedAt(now), id)
  }

  private func freeKey(before anchor: GalleryID?) throws -> OrderKey {
    let upper = try database.first("SELECT position FROM galleries WHERE id = ?", anchor) {
      $0.key("position")
    }
    let query = """
      SELECT position FROM galleries WHERE ?1 IS NULL OR position < ?1 ORDER BY position DESC LIMIT 1
      """
    let lower = try database.first(query, upper) { $0.key("position") }
    return OrderKey.between(lower, upper, count: 1)[0]
  }

  private func galleries(_ clause: String) throws -> [Gallery] {
    try database.rows("\(Self.selectGalleries) \(clause)", read: Self.gallery)
  }

  private static func gallery(_ row: Row) throws -> Gallery {
    Gallery(
      id: row.galleryID("id"), name: row.text("name"), position: row.key("position"),
      lifecycle: try row.lifecycle("lifecycle"), trashedAt: row.optionalInt64("trashed_at"),
      count: row.int("count"), cover: row.optionalInt64("cover").map(PictureID.init))
  }
}
