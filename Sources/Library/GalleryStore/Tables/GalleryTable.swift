import GalleryModel
import SQLiteBridge
import Texts

/// The table `galleries`.
package struct GalleryTable {
  private static let columns: String =
    "id, name, parent, position, lifecycle, trashed_at, trashed_with, count, chosen_cover, query"
  private static let selectGalleries: String = """
    SELECT \(columns),
      coalesce(
        (SELECT id FROM pictures WHERE id = chosen_cover AND gallery = galleries.id
          AND lifecycle = 'live' AND state = 'ready'),
        (SELECT id FROM pictures WHERE gallery = galleries.id AND lifecycle = 'live' AND state = 'ready'
          ORDER BY position LIMIT 1)) AS cover
    FROM galleries
    """

  let database: Database

  /// The gallery with this ID, in any lifecycle.
  package subscript(id: GalleryID) -> Gallery? {
    get throws {
      try database.first(Self.selectGalleries + " WHERE id = ?", id, read: Self.gallery)
    }
  }

  /// Its galleries have no covers.
  package func tree() throws -> GalleryTree {
    GalleryTree(try allWithoutCovers().filter { $0.lifecycle == .live })
  }

  /// The live galleries, in the sidebar's order.
  package func live() throws -> [Gallery] {
    GalleryTree(try galleries("WHERE lifecycle = 'live'")).ordered
  }

  /// Those that were put in the trash themselves, and not with an ancestor, the latest first.
  package func trashed() throws -> [Gallery] {
    try galleries("WHERE lifecycle = 'trashed' AND trashed_with IS NULL ORDER BY trashed_at DESC")
  }

  /// The galleries of every lifecycle.
  package func all() throws -> [Gallery] { try galleries("") }

  /// The same without their covers, which take far longer to find than all the rest.
  package func allWithoutCovers() throws -> [Gallery] {
    try database.rows("SELECT \(Self.columns), NULL AS cover FROM galleries", read: Self.gallery)
  }

  /// The live gallery that a person means by a name or a path, as `GalleryTree.matches` finds it.
  /// Throws `LibraryError.ambiguousGallery` if several fit.
  package func id(named name: String) throws -> GalleryID? {
    if let id = try child(named: name, of: nil) { return id }
    guard try database.exists("FROM galleries WHERE parent IS NOT NULL") else { return nil }
    let tree = try tree()
    let matches = tree.matches(of: name.asOneLine).map(\.id)
    guard matches.count <= 1 else {
      throw LibraryError.ambiguousGallery(name, paths: matches.map(tree.path))
    }
    return matches.first
  }

  /// The live gallery of this name inside another, or at the top level for nil.
  package func child(named name: String, of parent: GalleryID?) throws -> GalleryID? {
    let query = """
      SELECT id FROM galleries INDEXED BY live_gallery_names
      WHERE name = ? AND coalesce(parent, 0) = coalesce(?, 0) AND lifecycle = 'live'
      """
    return try database.first(query, name.asOneLine, parent) { $0.galleryID("id") }
  }

  /// Whether there is a gallery that can take pictures.
  package func hasLiveGallery() throws -> Bool {
    try database.exists("FROM galleries WHERE lifecycle = 'live' AND query IS NULL")
  }

  /// The smart galleries that are live or in the trash.
  func smart() throws -> [Gallery] {
    try galleries("WHERE query IS NOT NULL AND lifecycle IN ('live', 'trashed')")
  }

  /// The live galleries below one, at any depth.
  func descendants(of id: GalleryID) throws -> [GalleryID] {
    let query = """
      WITH RECURSIVE below (id) AS (
        SELECT ?1 UNION
        SELECT galleries.id FROM below JOIN galleries ON parent = below.id WHERE lifecycle = 'live')
      SELECT id FROM below WHERE id != ?1
      """
    return try database.rows(query, id) { $0.galleryID("id") }
  }

  /// The galleries that went to the trash with an ancestor.
  func trashed(with id: GalleryID) throws -> [GalleryID] {
    try database.rows("SELECT id FROM galleries WHERE trashed_with = ?", id) { $0.galleryID("id") }
  }

  /// Nil if there is no such gallery.
  func lifecycle(of id: GalleryID) throws -> Lifecycle? {
    try database.first("SELECT lifecycle FROM galleries WHERE id = ?", id) {
      try $0.lifecycle("lifecycle")
    }
  }

  // MARK: Writing

  func insert(named name: String, at place: GalleryPlace, query: String?) throws -> GalleryID {
    try database.run(
      "INSERT INTO galleries (name, parent, position, query) VALUES (?, ?, ?, ?)", name,
      place.parent, try freeKey(at: place), query)
    return GalleryID(database.lastInsertedID)
  }

  func rename(_ id: GalleryID, to name: String) throws {
    try database.run("UPDATE galleries SET name = ? WHERE id = ?", name, id)
  }

  func move(_ id: GalleryID, to place: GalleryPlace) throws {
    try database.run(
      "UPDATE galleries SET parent = ?, position = ? WHERE id = ?", place.parent,
      try freeKey(at: place), id)
  }

  func setCover(_ picture: PictureID?, of id: GalleryID) throws {
    try database.run("UPDATE galleries SET chosen_cover = ? WHERE id = ?", picture, id)
  }

  func setQuery(_ query: String, of id: GalleryID) throws {
    try database.run("UPDATE galleries SET query = ? WHERE id = ?", query, id)
  }

  /// `ancestor` is the gallery that takes it to the trash, if another does.
  func setLifecycle(
    _ lifecycle: Lifecycle, of id: GalleryID, with ancestor: GalleryID? = nil, now: Int64
  ) throws {
    try database.run(
      "UPDATE galleries SET lifecycle = ?, trashed_at = ?, trashed_with = ? WHERE id = ?",
      lifecycle,
      lifecycle.trashedAt(now), ancestor, id)
  }

  /// Keys are unique among all galleries, and are compared only among siblings.
  private func freeKey(at place: GalleryPlace) throws -> OrderKey {
    let sibling = "SELECT position FROM galleries WHERE id = ? AND parent IS ?"
    let upper = try database.first(sibling, place.before, place.parent) { $0.key("position") }
    let query = "SELECT position FROM galleries WHERE position < ? ORDER BY position DESC LIMIT 1"
    let lower = try database.first(query, upper ?? .last) { $0.key("position") }
    return OrderKey.between(lower, upper, count: 1)[0]
  }

  private func galleries(_ clause: String) throws -> [Gallery] {
    try database.rows("\(Self.selectGalleries) \(clause)", read: Self.gallery)
  }

  private static func gallery(_ row: Row) throws -> Gallery {
    Gallery(
      id: row.galleryID("id"), name: row.text("name"),
      parent: row.optionalInt64("parent").map(GalleryID.init), position: row.key("position"),
      lifecycle: try row.lifecycle("lifecycle"), trashedAt: row.optionalInt64("trashed_at"),
      trashedWith: row.optionalInt64("trashed_with").map(GalleryID.init), count: row.int("count"),
      cover: row.optionalInt64("cover").map(PictureID.init),
      chosenCover: row.optionalInt64("chosen_cover").map(PictureID.init),
      query: row.optionalText("query"))
  }
}
