import CGio
import GalleryModel
import SystemSupport

/// An open library. Every call blocks, and it serves one thread at a time; any number of processes
/// can have the same library open.
package final class Library {
  package let location: LibraryLocation

  let database: Database
  private var seenVersion: Int = 0
  private var isWriting: Bool = false

  /// Creates the library if there is none.
  package init(at location: LibraryLocation) throws {
    self.location = location
    try FileSystem.makeDirectories(location.root, mode: 0o700)
    database = try Database(path: location.database)
    try Schema.prepare(database)
    _ = try takeOutsideChange()
  }

  /// Whether another process has committed anything since this was last asked.
  package func takeOutsideChange() throws -> Bool {
    let version: Int = try database.first("PRAGMA data_version") { $0.int(0) } ?? 0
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
    isWriting = true
    defer { isWriting = false }
    let value: Value = try database.write(body)
    do {
      _ = try File(overwriting: location.changeStamp)
    } catch {
      Console.warn("saved, but open windows were not told: \(error)")
    }
    return value
  }

  static var now: Int64 { Int64(g_get_real_time()) }
}
