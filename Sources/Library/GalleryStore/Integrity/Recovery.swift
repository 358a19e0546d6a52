import Glibc
import Posix
import SQLiteBridge

/// Replaces a damaged database with its latest sound backup, or with an empty one.
///
/// The replacement is made ready beside it and swapped in at the end, so that after a crash at any
/// point the library is either recovered or still seen to be damaged. Every call blocks, and it
/// serves one thread at a time.
package final class Recovery: @unchecked Sendable {
  /// IDs that were given out after the backup must not come to mean other pictures.
  private static let skippedIDs: Int = 1_000_000

  package let backup: Backups.Backup?

  private let location: LibraryLocation
  private let path: FilePath
  private let lock: File
  private var replacement: Connection?

  /// Throws `LibraryError.inUse` while anyone has the library open. Nil if the database is sound, as
  /// it is after a concurrent process has recovered it.
  package init?(at location: LibraryLocation) throws {
    self.location = location
    path = location.root.appending("recovering.sqlite")
    lock = try Self.lockAlone(location)
    guard try Self.isDamaged(location) else { return nil }
    backup = try Backups(location: location).latestSound()
    replacement = try prepareReplacement()
  }

  /// Edits the library as it will be.
  package func write<Value>(_ work: (Transaction) throws -> Value) throws -> Value {
    guard let replacement else { preconditionFailure("the recovery is over") }
    return try replacement.write(work)
  }

  /// Returns the folder in which the damaged database was set aside, if there was one.
  package func finish() throws -> FilePath? {
    // Leaving WAL mode copies the log into the database. Closing would too, but could fail in silence.
    try replacement?.database.execute(script: "PRAGMA journal_mode = DELETE")
    replacement = nil
    try FileSystem.sync(path)
    // The database is moved before its log: left behind without the log, it could pass for sound.
    let old = Database.files(of: location.database).filter(FileSystem.exists)
    let folder = old.isEmpty ? nil : try location.setAside(old)
    try FileSystem.rename(path, to: location.database)
    try FileSystem.sync(location.root)
    return folder
  }

  /// Locks the library against all other processes. The call waits two seconds, for a command that
  /// is just ending.
  private static func lockAlone(_ location: LibraryLocation) throws -> File {
    let lock = try File(reading: location.root)
    for _ in 0..<40 {
      if try lock.lock(isExclusive: true) { return lock }
      usleep(50_000)
    }
    throw LibraryError.inUse
  }

  private static func isDamaged(_ location: LibraryLocation) throws -> Bool {
    do {
      let opener = DatabaseOpener(location: location, schema: .current, role: .creator)
      let database = try opener.open().database
      try database.read(IntegrityCheck(database: database).verify)
      return false
    } catch  where error.isLibraryDamage {
      return true
    }
  }

  private func prepareReplacement() throws -> Connection {
    for file in Database.files(of: path) { try FileSystem.remove(file) }
    if let backup {
      try FileSystem.copy(backup.path, to: path)
    } else {
      _ = try File(creating: path)
    }
    let database = try Database(path: path)
    try DatabaseOpener.configure(database)
    try Schema.current.migrate(database)
    let opened = OpenedDatabase(database: database, access: .exclusive)
    let connection = Connection(location, lock: lock, opened: opened)
    try connection.write { library in
      try library.purging.deleteHiddenPictures()
      // What the backup had purged may have been added again since, and must be gathered.
      try library.purgedOriginals.abandonUnusedOriginals()
      try library.database.execute(
        script: """
          INSERT INTO sqlite_sequence SELECT column1, 0 FROM (VALUES ('pictures'), ('galleries'))
            WHERE column1 NOT IN (SELECT name FROM sqlite_sequence);
          UPDATE sqlite_sequence SET seq = seq + \(Self.skippedIDs)
          """)
    }
    return connection
  }
}
