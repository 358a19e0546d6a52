import Posix
import SQLiteBridge
import Testing

@testable import GalleryStore

/// Makes libraries of format 1, with rows that no command of its release could write on demand.
enum Format1Library {
  static let schema: Schema = Schema(migrations: [Format1.migration])

  static func make(at location: LibraryLocation, rows script: String) throws {
    try Connection(to: location, schema: schema).database.execute(script: script)
  }

  /// Replaces a site's database with one of format 1 that holds the same loaded pictures.
  static func rewrite(_ site: Site) throws {
    let old = LibraryLocation(directory: site.salon.home["format-1"])
    try make(
      at: old,
      rows: """
        ATTACH '\(site.location.database)' AS new;
        INSERT INTO galleries SELECT id, name, position, trashed_at, 0 FROM new.galleries;
        INSERT INTO originals SELECT sha256, byte_count, format, width, height, frame_count, has_alpha,
          average_color, taken_at, origin FROM new.originals;
        INSERT INTO pictures SELECT id, gallery, position, state, sha256, aspect_ratio, average_color,
          added_at, trashed_at FROM new.pictures;
        INSERT INTO texts (id, title, search_text) SELECT id, title, search_text FROM new.texts;
        DETACH new
        """)
    try FileSystem.rename(old.database, to: site.location.database)
    try FileSystem.remove(site.location.backups)
  }

  /// The database is wholly in format 1, or wholly upgraded with a backup in format 1.
  static func expectUntouchedOrBackedUp(_ site: Site) throws {
    let isUpgraded = try site.format() > 1
    let tables = try Database(path: site.location.database).rows(
      "SELECT name FROM sqlite_schema WHERE name IN ('discarded', 'changes', 'old_pictures')"
    ) { $0.text("name") }
    #expect(tables == [isUpgraded ? "changes" : "discarded"])
    guard isUpgraded else { return }
    let backup = try #require(try self.backup(in: site))
    #expect(try site.format(of: backup) == 1)
    try IntegrityCheck(database: Database(path: backup, isReadOnly: true)).verify()
  }

  static func backup(in site: Site) throws -> FilePath? {
    try Backups(location: site.location).all().map(\.path).first { $0.name.contains("-format-1") }
  }
}
