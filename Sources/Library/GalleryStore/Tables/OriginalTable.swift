import GalleryModel
import Posix
import SQLiteBridge

/// The table `originals`: the facts about each stored file.
package struct OriginalTable {
  /// The columns that `original` reads.
  static let columns: String = """
    originals.sha256 AS sha256, byte_count, format, width, height, frame_count, has_alpha,
    originals.average_color AS average_color, taken_at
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
    let dated = try location.originalFiles().filter(isOrphan).map {
      (file: $0, modified: try FileSystem.version(of: $0)?.modified ?? .zero)
    }
    return dated.sorted { $0.modified < $1.modified }.map(\.file)
  }

  func contains(_ sha256: String) throws -> Bool {
    try database.exists("FROM originals WHERE sha256 = ?", sha256)
  }

  /// `origin` is the URI of the file that it was copied from.
  func save(_ original: Original, origin: String?) throws {
    let statement = """
      INSERT INTO originals (sha256, byte_count, format, width, height, frame_count, has_alpha,
        average_color, taken_at, origin)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET origin = excluded.origin WHERE excluded.origin != coalesce(origin, '')
      """
    let facts = original.facts
    try database.run(
      statement, original.sha256, original.byteCount, facts.format.rawValue, facts.width,
      facts.height, facts.frameCount, facts.hasAlpha, Int(facts.averageColor), facts.takenAt, origin
    )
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
    let facts = PictureFacts(
      format: PictureFormat(rawValue: row.text("format")), width: row.int("width"),
      height: row.int("height"), frameCount: row.int("frame_count"),
      hasAlpha: row.bool("has_alpha"),
      averageColor: UInt32(truncatingIfNeeded: row.int("average_color")),
      takenAt: row.optionalText("taken_at"))
    return Original(
      sha256: sha256, byteCount: row.int("byte_count"), facts: facts,
      fileExtension: try location.fileExtension(ofOriginal: sha256, format: facts.format))
  }

  private func isOrphan(_ file: FilePath) throws -> Bool {
    let sha256 = String(file.name.prefix { $0 != "." })
    return try !contains(sha256)
      && !database.exists("FROM purged_originals WHERE sha256 = ?", sha256)
      && FileSystem.isRegularFile(file)
  }
}
