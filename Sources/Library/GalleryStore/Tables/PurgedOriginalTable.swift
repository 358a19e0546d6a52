import GalleryModel
import SQLiteBridge

/// An original that no picture has any more, and whose file is still to be removed.
package struct PurgedOriginal: Sendable {
  package let sha256: String
  /// The file's size, or nil if it was purged under library format 1.
  package let byteCount: Int?
  let format: PictureFormat
  /// Nil if the format tells it.
  let fileExtension: String?
}

/// The table `purged_originals`. A file is removed only after the deletion of its rows is committed,
/// and this list lets that go on after a crash.
package struct PurgedOriginalTable {
  private static let isUnused: String =
    "NOT EXISTS (SELECT 1 FROM pictures WHERE sha256 = originals.sha256)"

  let database: Database

  /// The purged originals, without those that have been added again since.
  package func all() throws -> [PurgedOriginal] {
    let query = "SELECT * FROM purged_originals WHERE sha256 NOT IN (SELECT sha256 FROM originals)"
    return try database.rows(query) {
      PurgedOriginal(
        sha256: $0.text("sha256"), byteCount: $0.optionalInt64("byte_count").map(Int.init),
        format: PictureFormat(rawValue: $0.text("format")),
        fileExtension: $0.optionalText("extension"))
    }
  }

  /// Moves the originals that no picture has from `originals` to this table.
  func takeUnusedOriginals() throws {
    try database.execute(
      script: """
        INSERT OR REPLACE INTO purged_originals (sha256, format, byte_count, extension)
          SELECT sha256, format, byte_count, extension FROM originals WHERE \(Self.isUnused);
        DELETE FROM originals WHERE sha256 IN (SELECT sha256 FROM purged_originals) AND \(Self.isUnused)
        """)
  }

  /// Forgets these, and any that have been added again.
  func delete(_ originals: [PurgedOriginal]) throws {
    for original in originals {
      try database.run("DELETE FROM purged_originals WHERE sha256 = ?", original.sha256)
    }
    try database.run("DELETE FROM purged_originals WHERE sha256 IN (SELECT sha256 FROM originals)")
  }

  /// Forgets every original that no picture has, and leaves its file as an orphan.
  func abandonUnusedOriginals() throws {
    try database.execute(
      script: "DELETE FROM purged_originals; DELETE FROM originals WHERE \(Self.isUnused)")
  }
}
