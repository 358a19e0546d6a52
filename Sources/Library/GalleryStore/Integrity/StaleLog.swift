import Posix
import SQLiteBridge

/// The log that is left when `library.sqlite` was replaced while it was open. SQLite applies a log to
/// whatever database lies beside it, and damages one that the log was not written for.
struct StaleLog {
  let location: LibraryLocation

  /// Blocks. A log that fits, as it does an exact copy, stays, since it holds saved edits.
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
      return true
    } catch  where error.isLibraryDamage {
      return false
    }
  }
}
