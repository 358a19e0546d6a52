import Glibc
import Localization
import Posix

/// Opens a library's database: creates, upgrades or refuses it, and falls back on reading only.
struct DatabaseOpener {
  let location: LibraryLocation
  let schema: Schema

  func open() throws -> (database: Database, readOnlyCause: String?) {
    // Asked before the database is looked at, since a rival fills it before it adds either of these.
    var wasUsed: Bool = [location.originals, location.backups].contains(where: FileSystem.exists)
    if try isBlank() {
      if let obstacle = try location.obstacle(), try isBlank() {
        throw LibraryError.occupied(obstacle)
      }
      wasUsed = try wasUsed && location.holdsRemains()
      // An empty library in its place would hide the loss, and push out the backups.
      guard !wasUsed else { throw LibraryError.damaged(tr("it is missing or empty")) }
      try create()
    }
    do {
      // SQLite would leave a read-only log behind, which blocks writing even after the cause has gone.
      if let locked = [location.root, location.database].first(where: { !FileSystem.isWritable($0) }
      ) {
        return try openForReading(because: tr("\(locked) is not writable"), orThrow: nil)
      }
      do {
        return (try openForWriting(wasUsed: wasUsed), nil)
      } catch let error as DatabaseError where error.isUnwritable {
        return try openForReading(because: "\(error)", orThrow: error)
      }
    } catch LibraryError.notALibrary where wasUsed {
      throw LibraryError.damaged(tr("its header is not Salon’s"))
    }
  }

  /// A rival may end this at any moment, and then begin to fill the library's folders.
  private func isBlank() throws -> Bool {
    try FileSystem.version(of: location.database)?.size ?? 0 == 0
  }

  private func create() throws {
    if try FileSystem.entries(of: location.root).isEmpty {
      try FileSystem.restrictToOwner(directory: location.root)
    }
    do {
      // SQLite gives its other files the permissions of this one.
      _ = try File(creating: location.database)
    } catch let error as SystemError where error.code == EEXIST {
      // A rival was first, or a crash left it empty.
    }
    // Any of these may be new too.
    var directory: FilePath = try FileSystem.realPath(of: location.root)
    while FileSystem.isWritable(directory), directory.parent != directory {
      try FileSystem.sync(directory)
      directory = directory.parent
    }
  }

  private func openForWriting(wasUsed: Bool) throws -> Database {
    let database = try Database(path: location.database)
    if wasUsed, try schema.version(of: database) == 0 {
      throw LibraryError.damaged(tr("it has no tables"))
    }
    try schema.prepare(database) { try Backups(location: location).keepBeforeUpgrade(from: $0) }
    return database
  }

  /// One that needs an upgrade cannot be read as it is.
  private func openForReading(because cause: String, orThrow error: DatabaseError?) throws -> (
    Database, String
  ) {
    let database = try Database(path: location.database, isReadOnly: true)
    guard try schema.version(of: database) == schema.migrations.count else {
      throw error ?? LibraryError.readOnly(cause)
    }
    return (database, cause)
  }
}
