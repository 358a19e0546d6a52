import SQLiteBridge

/// The library's tables, as the migrations that lead to them. A released migration never changes.
package struct Schema: Sendable {
  /// "SALN", in the database's header.
  private static let applicationID: Int = 0x5341_4C4E

  package static let current: Schema = Schema(migrations: [
    Format1.migration, Format2.migration, Format3.migration, Format4.migration, Format5.migration,
    Format6.migration, Format7.migration, Format8.migration, Format9.migration,
  ])

  package var migrations: [String]

  /// The format that the migrations lead to.
  var latestVersion: Int { migrations.count }

  /// Zero for an empty database. It throws for one that is not Salon's, or is newer.
  func version(of database: Database) throws -> Int {
    let query = """
      SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) AS entries
      FROM pragma_user_version, pragma_application_id
      """
    let version = try database.first(query) { row in
      let isOurs = row.int("application_id") == Self.applicationID || row.int("entries") == 0
      return isOurs ? row.int("user_version") : nil
    }
    guard let version, version >= 0 else { throw LibraryError.notALibrary }
    guard version <= latestVersion else { throw LibraryError.newerVersion(version) }
    return version
  }

  /// Brings a database up to date in one transaction. `willUpgrade` is called under the write lock,
  /// before a database that holds anything is changed.
  func migrate(_ database: Database, willUpgrade: (_ from: Int) throws -> Void = { _ in }) throws {
    if try version(of: database) < latestVersion {
      // SQLite's procedure for rebuilding tables: foreign keys are off, and checked before the commit.
      try database.execute(script: "PRAGMA foreign_keys = OFF")
      try database.write { try runMigrations(on: database, willUpgrade: willUpgrade) }
    }
    try database.execute(script: "PRAGMA foreign_keys = ON")
  }

  private func runMigrations(on database: Database, willUpgrade: (Int) throws -> Void) throws {
    // A concurrent process may have migrated it while this one waited for the lock.
    let found = try version(of: database)
    guard found < latestVersion else { return }
    if found > 0 { try willUpgrade(found) }
    try Format4.prepare(database)
    for migration in migrations[found...] { try database.execute(script: migration) }
    try IntegrityCheck(database: database).verifyReferences()
    try database.execute(
      script:
        "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(latestVersion)")
  }
}
