import Posix
import SQLiteBridge

/// The log that is left when `library.sqlite` was replaced while it was open. SQLite applies a log to
/// whatever database lies beside it, and damages one that the log was not written for.
struct StaleLog {
  let location: LibraryLocation
  /// The log was written for a database that holds at least this commit. Nil if that is not known.
  let base: Int64?

  /// Sets a log aside unless it fits the database. One that fits, as with an exact copy, holds
  /// saved edits. The call blocks.
  func setAsideIfItDoesNotFit() throws {
    guard FileSystem.exists(location.database),
      try (FileSystem.version(of: location.log)?.size ?? 0) > 0, try !fits()
    else { return }
    try location.setAside(
      Database.files(of: location.database).dropFirst().filter(FileSystem.exists))
  }

  private func fits() throws -> Bool {
    do {
      let database = try Database(path: location.database)
      database.keepLogOnClose()
      try database.read(IntegrityCheck(database: database).verify)
      // A log can replace enough pages of another state of the library to pass the check.
      guard let base, let alone = try lastCommitWithoutLog() else { return true }
      let withLog = try Self.lastCommit(in: database)
      // A log that ends before `base` is not the old one: it was copied in with its database.
      return withLog >= alone && (alone >= base || withLog <= base)
    } catch  where error.isLibraryDamage {
      return false
    }
  }

  /// Nil if the file cannot be read alone, as after a checkpoint that copied only part of the log.
  private func lastCommitWithoutLog() throws -> Int64? {
    do {
      return try Self.lastCommit(in: Database(ignoringLogOf: location.database))
    } catch  where error.isLibraryDamage {
      return nil
    }
  }

  /// Zero for format 1, which has no change feed.
  private static func lastCommit(in database: Database) throws -> Int64 {
    guard try database.exists("FROM sqlite_schema WHERE name = 'changes'") else { return 0 }
    return try ChangeTable(database: database).latestSequence()
  }
}
