import FoundationEssentials
import Hashing
import Posix
import SQLiteBridge
import Scheduling

/// Why a library was not copied to a folder.
package enum LibraryCopyError: Error, Equatable {
  case insideLibrary(FilePath)
  case noParent(FilePath)
  /// The folder holds other files, or a library that is no copy.
  case occupied(FilePath)
  case ofAnotherLibrary(FilePath)
  /// The copy holds changes that the library lacks.
  case changed(FilePath)
  case inUse(FilePath)
  case noRoom(FilePath, needed: Int, free: Int)
  /// A file that was written did not read back the same.
  case unfaithful(FilePath)
}

/// Which library a database belongs to, and how far it has come.
struct LibraryState {
  let identity: Int64
  let commit: Int64
  /// In the order in which they were made.
  let tokens: [Int64]

  init(of database: Database) throws {
    identity = try database.first("SELECT number FROM identity") { $0.int64("number") } ?? 0
    commit = try ChangeTable(database: database).latestSequence()
    tokens = try database.rows("SELECT token FROM copy_tokens ORDER BY rowid") { $0.int64("token") }
  }

  /// Whether it has all the changes of an earlier copy.
  func descends(from copy: LibraryState) -> Bool {
    commit >= copy.commit && tokens.starts(with: copy.tokens)
  }
}

/// The folder of a library's copy, while it is being written. Nobody can open it meanwhile. Every call blocks.
final class CopyTarget {
  enum Failure: Error {
    /// The file that was to be copied is at fault, and not this folder.
    case source(FileFault)
  }

  /// `backup.json`, which marks a folder as a copy. No field may be renamed.
  private struct Mark: Codable {
    let library: Int64
    /// The commits at which a run has left the copy's database. There are two while one replaces the other.
    var commits: [Int64] = []
  }

  let location: LibraryLocation
  /// When the last run ended, since 1970. Zero if none has.
  let lastRun: Duration

  private let lock: File
  private var mark: Mark
  private var setsDatabaseAside: Bool = false

  private var partialFile: FilePath { location.root.appending(".partial") }
  private var snapshot: FilePath { location.root.appending(".snapshot") }

  /// Makes the folder if it is new. Throws a `LibraryCopyError` unless it is safe to write there.
  init(_ folder: FilePath, of source: LibraryLocation, state: LibraryState, overrides: Bool) throws
  {
    try Self.makeFolder(folder, outside: source)
    location = LibraryLocation(directory: folder)
    lock = try File(reading: folder)
    guard try lock.lock(isExclusive: true) else { throw LibraryCopyError.inUse(folder) }
    let earlier = try Self.readMark(in: folder)
    mark = earlier ?? Mark(library: state.identity)
    guard mark.library == state.identity else { throw LibraryCopyError.ofAnotherLibrary(folder) }
    let markTime = try FileSystem.version(of: Self.markFile(in: folder))?.modified
    lastRun = mark.commits.isEmpty ? .zero : markTime ?? .zero
    if earlier == nil {
      try FileSystem.restrictToOwner(directory: folder)
      try writeMark()
      try FileSystem.sync(folder.parent)
    }
    try examineDatabase(beside: state, overrides: overrides)
  }

  static func isMarked(_ folder: FilePath) -> Bool { FileSystem.exists(markFile(in: folder)) }

  func requireRoom(for bytes: Int) throws {
    let free = try FileSystem.room(at: location.root)
    guard bytes <= free else {
      throw LibraryCopyError.noRoom(location.root, needed: bytes, free: free)
    }
  }

  /// Returns the snapshot, verified.
  func takeSnapshot(of database: Database) throws -> Database {
    for file in Database.files(of: snapshot) { try FileSystem.remove(file) }
    let file = try File(creating: snapshot)
    try Database(path: snapshot).replaceContents(with: database)
    try file.sync()
    file.forgetCachedPages()
    let copy = try Database(path: snapshot, isReadOnly: true)
    try IntegrityCheck(database: copy).verify()
    return copy
  }

  /// The copy is read back from the disk before it gets its name. `hash` is what the source must have.
  func copy(
    _ path: FilePath, to destination: FilePath, hash: String? = nil, cancellation: Cancellation
  )
    throws
  {
    let source = try Self.fromSource { try File(reading: path) }
    try FileSystem.remove(partialFile)
    let file = try File(creating: partialFile, isReadOnly: true)
    let hasher = SHA256()
    while case let piece = try Self.fromSource({ try source.read(upTo: 1 << 18) }), !piece.isEmpty {
      try cancellation.check()
      hasher.update(piece[...])
      try file.write(piece)
    }
    try source.leaveCache()
    let read = hasher.finish()
    guard read == hash ?? read else { throw Failure.source(.altered) }
    try file.sync()
    file.forgetCachedPages()
    guard try SHA256.hash(fileAt: partialFile) == read else {
      throw LibraryCopyError.unfaithful(destination)
    }
    try file.leaveCache()
    try location.makeDirectory(destination.parent)
    try FileSystem.rename(partialFile, to: destination)
  }

  /// Returns the folder to which the earlier database was moved, if it was.
  func putSnapshotInPlace() throws -> FilePath? {
    // An earlier run that was interrupted may have left any of them unsynced.
    let folders = try LibraryLocation.hashFolders(in: location.originals)
    try (folders + [location.originals, location.staging].filter(FileSystem.exists)).forEach(
      FileSystem.sync)
    let commit = try LibraryState(of: Database(path: snapshot, isReadOnly: true)).commit
    let oldFiles = Database.files(of: location.database).filter(FileSystem.exists)
    let setAside = setsDatabaseAside ? try location.setAside(oldFiles) : nil
    mark.commits = mark.commits.suffix(1) + [commit]
    try writeMark()
    // A log that stayed would be applied to the new database.
    for file in oldFiles where file != location.database { try FileSystem.remove(file) }
    try FileSystem.remove(location.checkpointRecord)
    try lock.sync()
    try FileSystem.rename(snapshot, to: location.database)
    try lock.sync()
    mark.commits = [commit]
    try writeMark()
    return setAside
  }

  func cleanUp() {
    ([partialFile] + Database.files(of: snapshot)).forEach(FileSystem.removeOrWarn)
  }

  private static func markFile(in folder: FilePath) -> FilePath { folder.appending("backup.json") }

  /// The parent is never made: if it is missing, its disk is probably not mounted.
  private static func makeFolder(_ folder: FilePath, outside source: LibraryLocation) throws {
    let exists = FileSystem.exists(folder)
    guard exists || FileSystem.exists(folder.parent) else {
      throw LibraryCopyError.noParent(folder.parent)
    }
    let real = try FileSystem.realPath(of: exists ? folder : folder.parent)
    let root = try FileSystem.realPath(of: source.root)
    guard real != root, !real.isInside(root) else { throw LibraryCopyError.insideLibrary(folder) }
    guard try FileSystem.isDirectory(real) else { throw LibraryCopyError.occupied(folder) }
    try FileSystem.makeDirectory(folder)
  }

  /// Nil for a folder that is still empty.
  private static func readMark(in folder: FilePath) throws -> Mark? {
    guard isMarked(folder) else {
      let others = try FileSystem.entries(of: folder).filter {
        !["lost+found", ".partial"].contains($0.name)
      }
      guard others.isEmpty else { throw LibraryCopyError.occupied(folder) }
      return nil
    }
    do {
      return try JSONDecoder().decode(
        Mark.self, from: Data(FileSystem.contents(of: markFile(in: folder))))
    } catch is DecodingError {
      throw LibraryCopyError.occupied(folder)
    }
  }

  private static func fromSource<Value>(_ read: () throws -> Value) throws -> Value {
    do { return try read() } catch { throw Failure.source(.unreadable(error)) }
  }

  private func writeMark() throws {
    try FileSystem.remove(partialFile)
    let file = try File(creating: partialFile)
    try file.write(Array(JSONEncoder().encode(mark)))
    try file.sync()
    try FileSystem.rename(partialFile, to: Self.markFile(in: location.root))
    try lock.sync()
  }

  /// The copy may have been opened and edited, or the library restored from something older.
  private func examineDatabase(beside state: LibraryState, overrides: Bool) throws {
    guard FileSystem.exists(location.database) else { return }
    do {
      let database = try Database(path: location.database, isReadOnly: true)
      _ = try Schema.current.version(of: database)
      let own = try LibraryState(of: database)
      setsDatabaseAside = !mark.commits.contains(own.commit) || !state.descends(from: own)
      guard overrides || !setsDatabaseAside else { throw LibraryCopyError.changed(location.root) }
      if !setsDatabaseAside { mark.commits = [own.commit] }
    } catch  where error.isLibraryDamage {
      setsDatabaseAside = true
    }
  }
}
