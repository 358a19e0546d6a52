import CGio
import Localization
import Posix

/// An open library. Every call blocks, and it serves one thread at a time; any number of processes
/// can have the same library open.
package final class Library {
  package let location: LibraryLocation
  /// Why it could be opened only for reading.
  package let readOnlyCause: String?

  let database: Database
  /// The files that the running write has moved in.
  var arrivals: FileArrivals
  let searchCache: SearchCache = SearchCache()
  /// Whether this connection has committed anything.
  private(set) var hasWritten: Bool = false

  /// Held shared by everyone who has the library open, and alone by a recovery.
  private let lock: File
  private var seenVersion: Int = 0
  private var isWriting: Bool = false

  /// Creates the library if there is none.
  package convenience init(at location: LibraryLocation, schema: Schema = .current) throws {
    try FileSystem.makeDirectories(location.root)
    let lock = try File(reading: location.root)
    _ = try lock.lock(isExclusive: false, waits: true)
    try self.init(
      location, lock: lock, opened: DatabaseOpener(location: location, schema: schema).open())
  }

  init(
    _ location: LibraryLocation, lock: File, opened: (database: Database, readOnlyCause: String?)
  ) throws {
    self.location = location
    self.lock = lock
    (database, readOnlyCause) = opened
    arrivals = FileArrivals(location: location)
    _ = try takeOutsideChange()
  }

  /// Whether another process has committed anything since this was last asked.
  package func takeOutsideChange() throws -> Bool {
    let version: Int = try database.outsideVersion()
    defer { seenVersion = version }
    return version != seenVersion
  }

  /// Several queries that see one state of the library.
  package func read<Value>(_ body: () throws -> Value) throws -> Value {
    try database.read(body)
  }

  /// Returns once the changes are on disk. Writes inside a write are part of it.
  package func write<Value>(_ body: () throws -> Value) throws -> Value {
    guard !isWriting else { return try body() }
    if let readOnlyCause { throw LibraryError.readOnly(readOnlyCause) }
    isWriting = true
    defer { (isWriting, arrivals) = (false, FileArrivals(location: location)) }
    let changes: Int = database.totalChanges
    do {
      let value: Value = try database.write {
        let value: Value = try body()
        try arrivals.sync()
        return value
      }
      if database.totalChanges != changes { announceCommit() }
      return value
    } catch {
      if (error as? DatabaseError)?.leavesCommitInDoubt != true { arrivals.takeBack(in: database) }
      throw error
    }
  }

  private func announceCommit() {
    hasWritten = true
    do {
      _ = try File(overwriting: location.changeStamp)
    } catch {
      Console.warn(tr("saved, but open windows were not told: \(error)"))
    }
  }

  static var now: Int64 { Int64(g_get_real_time()) }
}
