import GalleryModel
import Posix
import SQLiteBridge

/// The table `originals`: the facts about each stored file.
package struct OriginalTable {
  /// The columns that `original` reads.
  static let columns: String = """
    originals.sha256 AS sha256, byte_count, format, width, height, frame_count, has_alpha,
    originals.average_color AS average_color, taken_at, extension, page_count, milliseconds,
    quarter_turns, caveat, recipe
    """

  let database: Database
  let location: LibraryLocation

  /// Where an original may be had again: the file that it was copied from, and its pictures' sources.
  package func origins(of original: Original) throws -> [String] {
    let query = """
      SELECT origin FROM originals WHERE sha256 = ?1 AND origin IS NOT NULL
      UNION SELECT source FROM pictures JOIN texts USING (id) WHERE sha256 = ?1 AND source IS NOT NULL
      """
    return try database.rows(query, original.sha256) { $0.text("origin") }
  }

  /// The URI of the file that an original was copied from.
  func origin(of id: OriginalID) throws -> String? {
    try database.first("SELECT origin FROM originals WHERE id = ?", id) {
      $0.optionalText("origin")
    }
  }

  /// The hashes of those originals among the pictures' that have no file.
  package func missingFiles(of pictures: [Picture]) -> Set<String> {
    let missing = pictures.compactMap(\.original).filter {
      !FileSystem.exists(location.path(of: $0))
    }
    return Set(missing.map(\.sha256))
  }

  /// The files among the originals that the database does not know, the oldest first. Salon never
  /// removes them: after a recovery, they are the pictures that were added since the backup.
  /// Outside a write they include the files that a concurrent import is about to commit.
  package func orphanFiles() throws -> [FilePath] {
    let dated = try location.originalFiles(where: isOrphan).map {
      (file: $0, modified: try FileSystem.version(of: $0)?.modified ?? .zero)
    }
    return dated.sorted { $0.modified < $1.modified }.map(\.file)
  }

  func contains(_ sha256: String) throws -> Bool {
    try database.exists("FROM originals WHERE sha256 = ?", sha256)
  }

  subscript(sha256: String) -> Original? {
    get throws {
      try database.first(
        "SELECT \(Self.columns) FROM originals WHERE sha256 = ?", sha256, read: original)
    }
  }

  package subscript(id: OriginalID) -> Original? {
    get throws {
      try database.first("SELECT \(Self.columns) FROM originals WHERE id = ?", id, read: original)
    }
  }

  package subscript(key: FileKey) -> Original? {
    get throws {
      let query = "SELECT \(Self.columns) FROM originals WHERE sha256 BETWEEN ?1 AND ?1 || 'g'"
      return try database.first(query, key.digits, read: original)
    }
  }

  /// Nil if its file is still to be read.
  package func ifRead(_ sha256: String) throws -> Original? {
    let query =
      "SELECT \(Self.columns) FROM originals WHERE sha256 = ? AND id NOT IN unread_originals"
    return try database.first(query, sha256, read: original)
  }

  func id(of key: FileKey) throws -> OriginalID? {
    try database.first("SELECT id FROM originals WHERE sha256 BETWEEN ?1 AND ?1 || 'g'", key.digits)
    { OriginalID($0.int64("id")) }
  }

  func forEachOriginal(_ body: (Original) throws -> Void) throws {
    try database.forEachRow("SELECT \(Self.columns) FROM originals ORDER BY id") {
      try body(original($0))
    }
  }

  /// The next of the originals that have a picture in a gallery or in the trash, in the order of their IDs.
  package func visible(after last: OriginalID?, limit: Int) throws -> [(
    id: OriginalID, original: Original
  )] {
    let query = """
      SELECT id, \(Self.columns) FROM originals WHERE id > ? AND EXISTS
        (SELECT 1 FROM pictures WHERE sha256 = originals.sha256 AND lifecycle IN ('live', 'trashed'))
      ORDER BY id LIMIT ?
      """
    return try database.rows(query, last ?? OriginalID(0), limit) {
      (OriginalID($0.int64("id")), try original($0))
    }
  }

  /// Reads one column of the pictures' originals as `value`, in the order given. The pictures must exist.
  func read<Value>(_ column: StaticString, of ids: [PictureID], _ read: (Row) -> Value) throws
    -> [Value]
  {
    let query = """
      SELECT \(column) AS value FROM json_each(?) AS given CROSS JOIN pictures ON pictures.id = given.value
      LEFT JOIN originals ON originals.id = pictures.original
      """
    return try ids.pages.flatMap { try database.rows(query, IDArray($0), read: read) }
  }

  /// The title of one of its pictures, for a message.
  func anyTitle(of original: Original) throws -> String {
    let query = "SELECT title FROM pictures JOIN texts USING (id) WHERE sha256 = ? LIMIT 1"
    return try database.first(query, original.sha256) { $0.text("title") } ?? original.sha256
  }

  package func count() throws -> Int {
    try database.first("SELECT count(*) AS count FROM originals") { $0.int("count") } ?? 0
  }

  /// The next originals in the order of their IDs, with what an index knows them by.
  package func keys(after last: OriginalID, limit: Int) throws -> [(
    id: OriginalID, key: FileKey, recipe: Int
  )] {
    try database.rows(
      "SELECT id, sha256, recipe FROM originals WHERE id > ? ORDER BY id LIMIT ?", last, limit
    ) {
      (OriginalID($0.int64("id")), FileKey(sha256: $0.text("sha256")), $0.int("recipe"))
    }
  }

  /// Those of a gallery's first live pictures, in its order.
  package func ids(in gallery: GalleryID, limit: Int) throws -> [OriginalID] {
    let query = """
      SELECT original FROM pictures WHERE gallery = ? AND lifecycle = 'live' AND original IS NOT NULL
      ORDER BY position LIMIT ?
      """
    return try database.rows(query, gallery, limit) { OriginalID($0.int64("original")) }
  }

  /// The next of the originals whose files are still to be read for their facts and metadata.
  package func unread(after last: OriginalID?, limit: Int) throws -> [(
    id: OriginalID, original: Original
  )] {
    let query = """
      SELECT id, \(Self.columns) FROM unread_originals CROSS JOIN originals ON id = original
      WHERE original > ? ORDER BY original LIMIT ?
      """
    return try database.rows(query, last ?? OriginalID(0), limit) {
      (OriginalID($0.int64("id")), try original($0))
    }
  }

  /// Takes an original off the list of unread ones, and returns whether it was on it.
  func markRead(_ sha256: String) throws -> Bool {
    let rows = "FROM unread_originals WHERE original = (SELECT id FROM originals WHERE sha256 = ?)"
    guard try database.exists(rows, sha256) else { return false }
    try database.run("DELETE " + rows, sha256)
    return true
  }

  /// Adds an original, or replaces its facts.
  func save(_ original: Original) throws {
    let facts = """
      format, width, height, frame_count, has_alpha, average_color, taken_at, extension, page_count,
      milliseconds, quarter_turns, caveat, recipe
      """
    let values = "?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15"
    let statement = """
      INSERT INTO originals (sha256, byte_count, \(facts)) VALUES (?1, ?2, \(values))
      ON CONFLICT DO UPDATE SET (\(facts)) = (\(values))
      """
    let own = original.facts
    let ownExtension =
      original.fileExtension == own.format.fileExtension ? nil : original.fileExtension
    try database.run(
      statement, original.sha256, original.byteCount, own.format.rawValue, own.width, own.height,
      own.frameCount, own.hasAlpha, Int(own.averageColor), own.takenAt, ownExtension, own.pageCount,
      own.milliseconds, own.quarterTurns, own.caveat?.rawValue, own.recipe)
  }

  /// `origin` is the URI of the file that it was copied from.
  func setOrigin(_ origin: String, of sha256: String) throws {
    try database.run(
      "UPDATE originals SET origin = ?1 WHERE sha256 = ?2 AND origin IS NOT ?1", origin, sha256)
  }

  /// The stars and the flags of those originals that exist, without their tags.
  func ratings(of ids: [OriginalID]) throws -> [(id: OriginalID, marks: Marks)] {
    let query = "SELECT id, stars, flag FROM originals WHERE id IN (SELECT value FROM json_each(?))"
    return try database.rows(query, IDArray(ids)) {
      (OriginalID($0.int64("id")), Marks(stars: $0.int("stars"), flag: try $0.flag()))
    }
  }

  func setStars(_ stars: Int, of ids: [OriginalID]) throws {
    try database.run(
      "UPDATE originals SET stars = ? WHERE id IN (SELECT value FROM json_each(?))", stars,
      IDArray(ids))
  }

  func setFlag(_ flag: Marks.Flag, of ids: [OriginalID]) throws {
    try database.run(
      "UPDATE originals SET flag = ? WHERE id IN (SELECT value FROM json_each(?))", flag.rawValue,
      IDArray(ids))
  }

  func original(_ row: Row) throws -> Original {
    let sha256 = row.text("sha256")
    var facts = PictureFacts(
      format: PictureFormat(rawValue: row.text("format")), width: row.int("width"),
      height: row.int("height"), frameCount: row.int("frame_count"),
      hasAlpha: row.bool("has_alpha"),
      averageColor: UInt32(truncatingIfNeeded: row.int("average_color")),
      takenAt: row.optionalText("taken_at"))
    facts.pageCount = row.int("page_count")
    facts.milliseconds = row.optionalInt64("milliseconds").map(Int.init)
    facts.quarterTurns = row.int("quarter_turns")
    facts.caveat = row.optionalText("caveat").flatMap(PictureFacts.Caveat.init)
    facts.recipe = row.int("recipe")
    return Original(
      sha256: sha256, byteCount: row.int("byte_count"), facts: facts,
      fileExtension: try row.optionalText("extension")
        ?? location.fileExtension(ofOriginal: sha256, format: facts.format))
  }

  private func isOrphan(_ file: FilePath) throws -> Bool {
    let sha256 = String(file.name.prefix { $0 != "." })
    return try !contains(sha256)
      && !database.exists("FROM purged_originals WHERE sha256 = ?", sha256)
      && FileSystem.isRegularFile(file)
  }
}
