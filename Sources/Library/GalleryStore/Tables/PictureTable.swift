import GalleryModel
import PixelGeometry
import SQLiteBridge

/// The table `pictures`: each picture's place, lifecycle and content.
package struct PictureTable {
  static let tileColumns: String =
    "id, aspect_ratio, state = 'loading' AS is_loading, average_color"

  private static let selectPictures: String = """
    SELECT pictures.id AS id, gallery, lifecycle, state, added_at, \(TextTable.columns),
      \(OriginalTable.columns), stars, flag, \(TagTable.column), failure_code, failure_message, marks,
      \(AdjustmentTable.columns)
    FROM pictures JOIN texts USING (id) LEFT JOIN imports USING (id) LEFT JOIN adjustments USING (id)
      LEFT JOIN originals ON originals.id = pictures.original
    """

  let database: Database
  let originals: OriginalTable

  // MARK: Pictures

  /// The picture with this ID, in any lifecycle.
  package subscript(id: PictureID) -> Picture? {
    get throws { try all([id]).first }
  }

  /// The pictures with these IDs, in the order asked for and in any lifecycle. Those that do not
  /// exist are left out.
  package func all(_ ids: some Sequence<PictureID>) throws -> [Picture] {
    let query = Self.selectPictures + " WHERE pictures.id = ?"
    return try ids.compactMap { try database.first(query, $0, read: picture) }
  }

  /// A gallery's live pictures, in order.
  package func all(in gallery: GalleryID) throws -> [Picture] {
    let query = Self.selectPictures + " WHERE gallery = ? AND lifecycle = 'live' ORDER BY position"
    return try database.rows(query, gallery, read: picture)
  }

  /// The pictures of an original that can be seen, in a gallery or in the trash.
  package func visible(of original: Original) throws -> [Picture] {
    let filter =
      " WHERE pictures.sha256 = ? AND lifecycle IN ('live', 'trashed') ORDER BY pictures.id"
    return try database.rows(Self.selectPictures + filter, original.sha256, read: picture)
  }

  /// A gallery's live pictures, in order.
  package func ids(in gallery: GalleryID) throws -> [PictureID] {
    try ids(in: gallery, keys: .first ... .last, limit: .max)
  }

  /// Those of some pictures that are live in a gallery, in its order.
  package func ids(among chosen: Set<PictureID>, in gallery: GalleryID) throws -> [PictureID] {
    let query = """
      SELECT pictures.id AS id FROM json_each(?) CROSS JOIN pictures ON pictures.id = value
      WHERE gallery = ? AND lifecycle = 'live' ORDER BY position
      """
    return try database.rows(query, IDArray(chosen), gallery) { $0.pictureID("id") }
  }

  /// A gallery's live pictures that have loaded and have no crop.
  package func uncroppedFiles(in gallery: GalleryID) throws -> [(picture: PictureID, file: FileKey)]
  {
    let query = """
      SELECT id, sha256 FROM pictures LEFT JOIN adjustments USING (id)
      WHERE gallery = ? AND lifecycle = 'live' AND sha256 IS NOT NULL AND crop_x IS NULL
      """
    return try database.rows(query, gallery) {
      ($0.pictureID("id"), FileKey(sha256: $0.text("sha256")))
    }
  }

  /// The pictures that share an original.
  func sharing(original sha256: String) throws -> [(id: PictureID, lifecycle: Lifecycle)] {
    try database.rows("SELECT id, lifecycle FROM pictures WHERE sha256 = ?", sha256) {
      ($0.pictureID("id"), try $0.lifecycle("lifecycle"))
    }
  }

  /// The live pictures that share a picture's original, itself among them, with their galleries.
  package func liveCopies(of picture: Picture) throws -> [(id: PictureID, gallery: GalleryID)] {
    guard let sha256 = picture.original?.sha256 else {
      return picture.lifecycle == .live ? [(picture.id, picture.gallery)] : []
    }
    let query = "SELECT id, gallery FROM pictures WHERE sha256 = ? AND lifecycle = 'live'"
    return try database.rows(query, sha256) { ($0.pictureID("id"), $0.galleryID("gallery")) }
  }

  /// Nil for a picture that has not loaded.
  func original(of id: PictureID) throws -> OriginalID? {
    try database.first("SELECT original FROM pictures WHERE id = ?", id) {
      $0.optionalInt64("original").map(OriginalID.init)
    }
  }

  /// The originals of those pictures that have one, each once, in the order of their rows.
  func originals(of ids: [PictureID]) throws -> [OriginalID] {
    let query = """
      SELECT DISTINCT original FROM json_each(?) CROSS JOIN pictures ON pictures.id = value
      WHERE original IS NOT NULL ORDER BY original
      """
    return try database.rows(query, IDArray(ids)) { OriginalID($0.int64("original")) }
  }

  // MARK: Tiles

  /// A gallery's live pictures, in order.
  package func tiles(in gallery: GalleryID) throws -> [Tile] {
    try tiles(in: gallery, between: .first, and: .last)
  }

  func tiles(in gallery: GalleryID, between lower: OrderKey, and upper: OrderKey, limit: Int = .max)
    throws -> [Tile]
  {
    let query = """
      SELECT \(Self.tileColumns) FROM pictures INDEXED BY tiles
      WHERE gallery = ? AND position > ? AND position < ? AND lifecycle = 'live' ORDER BY position LIMIT ?
      """
    return try database.rows(query, gallery, lower, upper, limit, read: Self.tile)
  }

  /// The pictures that were put in the trash themselves, and not with their gallery, the latest first.
  package func trashedTiles() throws -> [Tile] {
    let query = """
      SELECT \(Self.tileColumns) FROM pictures WHERE lifecycle = 'trashed'
      ORDER BY trashed_at DESC, position
      """
    return try database.rows(query, read: Self.tile)
  }

  /// The live pictures on the shelf whose galleries are live, in the shelf's order.
  package func shelvedTiles() throws -> [Tile] {
    let query = """
      SELECT \(Self.tileColumns) FROM shelf CROSS JOIN pictures USING (id)
      WHERE lifecycle = 'live' AND gallery IN (SELECT id FROM galleries WHERE lifecycle = 'live')
      ORDER BY shelf.position, id
      """
    return try database.rows(query, read: Self.tile)
  }

  /// Nil unless the picture is live.
  func liveTile(_ id: PictureID) throws -> Tile? {
    let query = "SELECT \(Self.tileColumns) FROM pictures WHERE id = ? AND lifecycle = 'live'"
    return try database.first(query, id, read: Self.tile)
  }

  // MARK: Places

  func place(of id: PictureID) throws -> Place? {
    try database.first("SELECT gallery, position FROM pictures WHERE id = ?", id) {
      Place(picture: id, gallery: $0.galleryID("gallery"), key: $0.key("position"))
    }
  }

  /// A picture's status, which is cheaper to read than a `Picture`, for edits that go through
  /// thousands.
  func status(of id: PictureID) throws -> Status? {
    let query = "SELECT gallery, lifecycle, state, sha256 FROM pictures WHERE id = ?"
    return try database.first(query, id) {
      Status(
        gallery: $0.galleryID("gallery"), lifecycle: try $0.lifecycle("lifecycle"),
        state: try Self.state($0), sha256: $0.optionalText("sha256"))
    }
  }

  /// The first live picture after a place.
  func successor(of place: Place) throws -> PictureID? {
    let query = """
      SELECT id FROM pictures WHERE gallery = ? AND position > ? AND lifecycle = 'live'
      ORDER BY position LIMIT 1
      """
    return try database.first(query, place.gallery, place.key) { $0.pictureID("id") }
  }

  /// The first live pictures between two keys, both included.
  func ids(in gallery: GalleryID, keys: ClosedRange<OrderKey>, limit: Int) throws -> [PictureID] {
    let query = """
      SELECT id FROM pictures WHERE gallery = ? AND lifecycle = 'live' AND position BETWEEN ? AND ?
      ORDER BY position LIMIT ?
      """
    return try database.rows(query, gallery, keys.lowerBound, keys.upperBound, limit) {
      $0.pictureID("id")
    }
  }

  /// The places between two keys, in order and in any lifecycle.
  func places(in gallery: GalleryID, between lower: OrderKey, and upper: OrderKey) throws -> [Place]
  {
    let query = """
      SELECT id, position FROM pictures WHERE gallery = ? AND position > ? AND position < ?
      ORDER BY position
      """
    return try database.rows(query, gallery, lower, upper) {
      Place(picture: $0.pictureID("id"), gallery: gallery, key: $0.key("position"))
    }
  }

  /// A live picture's place, and those of the next ones in its gallery.
  func forEachLivePlace(from first: Place, count: Int, _ body: (Place) -> Void) throws {
    let query = """
      SELECT id, position FROM pictures WHERE gallery = ? AND position >= ? AND lifecycle = 'live'
      ORDER BY position LIMIT ?
      """
    try database.forEachRow(query, [first.gallery, first.key, count]) {
      body(Place(picture: $0.pictureID("id"), gallery: first.gallery, key: $0.key("position")))
    }
  }

  /// The live pictures of a gallery that have this original, the oldest first.
  func holders(of sha256: String, in gallery: GalleryID) throws -> [PictureID] {
    let query = """
      SELECT id FROM pictures INDEXED BY pictures_by_original
      WHERE sha256 = ? AND gallery = ? AND lifecycle = 'live' ORDER BY id
      """
    return try database.rows(query, sha256, gallery) { $0.pictureID("id") }
  }

  // MARK: Writing

  func insertLoading(in gallery: GalleryID, at key: OrderKey, aspectRatio: Float, now: Int64) throws
    -> PictureID
  {
    let statement = """
      INSERT INTO pictures (gallery, position, state, aspect_ratio, added_at)
      VALUES (?, ?, 'loading', ?, ?)
      """
    try database.run(statement, gallery, key, Double(aspectRatio), now)
    return PictureID(database.lastInsertedID)
  }

  func insertCopy(of id: PictureID, in gallery: GalleryID, at key: OrderKey, now: Int64) throws
    -> PictureID
  {
    let statement = """
      INSERT INTO pictures
        (gallery, position, added_at, state, sha256, original, aspect_ratio, average_color)
      SELECT ?, ?, ?, state, sha256, original, aspect_ratio, average_color FROM pictures WHERE id = ?
      """
    try database.run(statement, gallery, key, now, id)
    return PictureID(database.lastInsertedID)
  }

  func move(from place: Place, to gallery: GalleryID, at key: OrderKey) throws {
    // Setting `gallery` fires the count triggers and a foreign key check even if it is unchanged.
    if gallery == place.gallery {
      try database.run("UPDATE pictures SET position = ? WHERE id = ?", key, place.picture)
    } else {
      try database.run(
        "UPDATE pictures SET gallery = ?, position = ? WHERE id = ?", gallery, key, place.picture)
    }
  }

  func setLifecycle(_ lifecycle: Lifecycle, of id: PictureID, now: Int64) throws {
    try database.run(
      "UPDATE pictures SET lifecycle = ?, trashed_at = ? WHERE id = ?", lifecycle,
      lifecycle.trashedAt(now), id)
  }

  func setReady(_ id: PictureID, with original: Original) throws {
    let statement = """
      UPDATE pictures SET state = 'ready', sha256 = ?1, aspect_ratio = ?2, average_color = ?3,
        original = (SELECT id FROM originals WHERE sha256 = ?1)
      WHERE id = ?4
      """
    let facts = original.facts
    try database.run(
      statement, original.sha256, Double(facts.aspectRatio), Int(facts.averageColor), id)
    try adjustShapes(where: "id = ?", id, of: original)
  }

  func setShape(of id: PictureID, to size: PixelSize) throws {
    let ratio = Float(size.width) / Float(size.height)
    try database.run("UPDATE pictures SET aspect_ratio = ? WHERE id = ?", Double(ratio), id)
  }

  /// Gives the adjusted pictures among some of an original's the shapes in which they are seen.
  private func adjustShapes(
    where condition: String, _ value: any SQLArgument, of original: Original
  ) throws {
    let query =
      "SELECT id, \(AdjustmentTable.columns) FROM pictures JOIN adjustments USING (id) WHERE \(condition)"
    let rows = try database.rows(query, value) {
      ($0.pictureID("id"), AdjustmentTable.adjustments($0))
    }
    for (id, adjustments) in rows {
      try setShape(of: id, to: adjustments.adjusting(original.facts.size))
    }
  }

  /// Brings what the pictures repeat of an original's facts up to date.
  func follow(_ original: Original) throws {
    let statement = """
      UPDATE pictures SET aspect_ratio = ?2, average_color = ?3
      WHERE sha256 = ?1 AND (aspect_ratio != ?2 OR average_color != ?3)
      """
    try database.run(
      statement, original.sha256, Double(original.facts.aspectRatio),
      Int(original.facts.averageColor))
    try adjustShapes(where: "sha256 = ?", original.sha256, of: original)
  }

  /// A failed picture's cell is square.
  func setFailed(_ id: PictureID) throws {
    try database.run("UPDATE pictures SET state = 'failed', aspect_ratio = 1 WHERE id = ?", id)
  }

  func setLoading(_ id: PictureID, now: Int64) throws {
    try database.run("UPDATE pictures SET state = 'loading', added_at = ? WHERE id = ?", now, id)
  }

  func delete(_ id: PictureID) throws {
    try database.run("DELETE FROM pictures WHERE id = ?", id)
  }

  // MARK: Rows

  struct Status {
    let gallery: GalleryID
    let lifecycle: Lifecycle
    let state: Picture.State
    let sha256: String?
  }

  private func picture(_ row: Row) throws -> Picture {
    let content: Picture.Content =
      switch try Self.state(row) {
      case .loading: .loading
      case .failed: .failed(ImportTable.failure(row))
      case .ready: .ready(try originals.original(row))
      }
    var marks = try ImportTable.marks(row)
    if case .ready = content {
      marks = Marks(stars: row.int("stars"), flag: try row.flag(), tags: TagTable.names(row))
    }
    return Picture(
      id: row.pictureID("id"), gallery: row.galleryID("gallery"),
      lifecycle: try row.lifecycle("lifecycle"), content: content, texts: TextTable.texts(row),
      marks: marks, adjustments: AdjustmentTable.adjustments(row),
      addedAt: row.int64("added_at") / 1_000_000)
  }

  private static func state(_ row: Row) throws -> Picture.State {
    guard let state = Picture.State(rawValue: row.text("state")) else {
      throw LibraryError.damaged(.unknownValue(column: "state"))
    }
    return state
  }

  static func tile(_ row: Row) -> Tile {
    Tile(
      id: row.pictureID("id"), aspectRatio: Float(row.double("aspect_ratio")),
      isLoading: row.bool("is_loading"),
      averageColor: row.optionalInt64("average_color").map(UInt32.init(truncatingIfNeeded:)))
  }
}
