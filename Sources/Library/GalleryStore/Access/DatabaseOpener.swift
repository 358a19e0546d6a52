import Glibc
import Posix
import SQLiteBridge

struct OpenedDatabase {
  enum Access {
    /// The usual way, in which it follows other processes' commits.
    case shared(DatabaseIdentity)
    /// A view of files that cannot be written, as they were in these versions.
    case frozen(LibraryError.ReadOnlyCause, [File.Version?])
    /// A recovery's replacement, which nobody else can open.
    case exclusive
  }

  let database: Database
  let access: Access
}

/// Opens a library's database: creates, upgrades or refuses it, and falls back on reading only.
struct DatabaseOpener {
  let location: LibraryLocation
  let schema: Schema
  let role: Connection.Role

  func open() throws -> OpenedDatabase {
    // The folders are looked at before the database: a concurrent process fills a new database
    // before it makes them.
    var wasUsed = [location.originals, location.backups].contains(where: FileSystem.exists)
    if try isBlank() {
      // A concurrent process may create the library between the two questions, and fill its folders.
      if let obstacle = try location.obstacle(), try isBlank() {
        throw LibraryError.occupied(obstacle)
      }
      wasUsed = try wasUsed && location.holdsRemains()
      // A new, empty library would hide the loss, and its backups would push out the good ones.
      guard !wasUsed else { throw LibraryError.damaged(.missingDatabase) }
      guard role == .creator else { throw LibraryError.missing(location.root) }
      try createFile()
    }
    do {
      return try openExisting(wasUsed: wasUsed)
    } catch LibraryError.notALibrary where wasUsed {
      throw LibraryError.damaged(.foreignHeader)
    }
  }

  /// Sets a connection up for durable writes.
  static func configure(_ database: Database) throws {
    try useWriteAheadLog(database)
    try database.execute(script: "PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY")
  }

  private func isBlank() throws -> Bool {
    try (FileSystem.version(of: location.database)?.size ?? 0) == 0
  }

  private func createFile() throws {
    if try FileSystem.entries(of: location.root).isEmpty {
      try FileSystem.restrictToOwner(directory: location.root)
    }
    do {
      // SQLite gives its other files the permissions of this one.
      _ = try File(creating: location.database)
    } catch let error as SystemError where error.code == EEXIST {
      // A concurrent process was first, or a crash left the file empty.
    }
    // The library's folder and any of its ancestors may be new, and must survive a power cut too.
    var directory = try FileSystem.realPath(of: location.root)
    while FileSystem.isWritable(directory), directory.parent != directory {
      try FileSystem.sync(directory)
      directory = directory.parent
    }
  }

  private func openExisting(wasUsed: Bool) throws -> OpenedDatabase {
    // Opening a read-only file for writing would leave a read-only log behind, which blocks writing
    // even after the permissions are put right.
    if let path = [location.root, location.database].first(where: { !FileSystem.isWritable($0) }) {
      return try openFrozen(because: .notWritable(path))
    }
    do {
      return try openShared(wasUsed: wasUsed)
    } catch let error as DatabaseError where error.isUnwritable {
      return try openFrozen(because: .database(error))
    } catch let error as SystemError where error.isDiskFull {
      return try openFrozen(because: .system(error))
    }
  }

  private func openShared(wasUsed: Bool) throws -> OpenedDatabase {
    let database = try Database(path: location.database)
    // A reader that opens a replaced database must not copy the old one's log into it as it closes.
    if role == .reader { database.keepLogOnClose() }
    let version = try schema.version(of: database)
    if wasUsed, version == 0 { throw LibraryError.damaged(.noTables) }
    if role == .reader {
      guard version == schema.latestVersion else { return try openFrozen(because: .notUpgraded) }
      try database.execute(script: "PRAGMA query_only = ON; PRAGMA temp_store = MEMORY")
    } else {
      try Self.configure(database)
      try schema.migrate(database) { try Backups(location: location).keepBeforeUpgrade(from: $0) }
    }
    return OpenedDatabase(database: database, access: .shared(try DatabaseIdentity(at: location)))
  }

  /// An older format that cannot be upgraded in place is read from an upgraded temporary copy.
  private func openFrozen(because cause: LibraryError.ReadOnlyCause) throws -> OpenedDatabase {
    let versions = try location.databaseVersions()
    var database = try Database(path: location.database, isReadOnly: true)
    let version = try schema.version(of: database)
    guard version > 0 else { throw LibraryError.readOnly(cause) }
    if version < schema.latestVersion {
      database = try Database(copying: database)
      try schema.migrate(database)
    }
    return OpenedDatabase(database: database, access: .frozen(cause, versions))
  }

  /// Changing the journal mode ignores the busy timeout: of two processes that create a library
  /// together, one is told at once that it is locked.
  private static func useWriteAheadLog(_ database: Database) throws {
    for attempt in 1... {
      do {
        return try database.execute(script: "PRAGMA journal_mode = WAL")
      } catch let error as DatabaseError where error.kind == .busy && attempt < 500 {
        usleep(10_000)
      }
    }
  }
}
