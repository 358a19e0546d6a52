import GalleryModel
import GalleryStore
import Posix
import SQLiteBridge

/// The index's disk failed. It is no `DatabaseError`, which would be taken for the library's.
package struct IndexError: Error {
  package let folder: FilePath
  package let cause: DatabaseError
}

/// What has been found in the pictures' pixels, by each file's key and recipe. It is a cache: all of it can
/// be made again. It serves one thread at a time, and every call blocks.
package final class ContentIndex {
  /// The number in the name is that of the layout and of the ways of analysing. A new one starts afresh.
  private static let fileName: String = "contents-1.sqlite"
  private static let tables: String = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS looks (
      key INTEGER PRIMARY KEY, recipe INTEGER, palette BLOB, hash INTEGER, mirrored_hash INTEGER);
    CREATE TABLE IF NOT EXISTS vectors (
      key INTEGER, model TEXT, recipe INTEGER, slot INTEGER, PRIMARY KEY (key, model)) WITHOUT ROWID;
    CREATE UNIQUE INDEX IF NOT EXISTS slots ON vectors (model, slot);
    CREATE TABLE IF NOT EXISTS lettering (key INTEGER PRIMARY KEY, recipe INTEGER, text TEXT);
    CREATE INDEX IF NOT EXISTS texts ON lettering (text) WHERE text != '';
    CREATE TABLE IF NOT EXISTS near_copies (
      one INTEGER, other INTEGER, is_same INTEGER, PRIMARY KEY (one, other)) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS others ON near_copies (other);
    """
  /// Tells backup programs to leave the folder out; see bford.info/cachedir.
  private static let cacheTag: String = "Signature: 8a477f597d28d172789f06886806bc55\n"

  package let folder: FilePath
  let database: Database

  private init(in folder: FilePath) throws {
    self.folder = folder
    database = try Database(path: folder.appending(Self.fileName))
    try database.execute(script: Self.tables)
  }

  /// Opens a library's index, or makes it.
  package static func open(_ library: LibraryLocation) throws -> ContentIndex {
    try makeFolder(of: library)
    let path = library.index.appending(fileName)
    if !FileSystem.exists(path) {
      // What is left of a deleted database would damage the new one, or be taken for its vectors.
      try discard(library)
      _ = try File(updating: path)
    }
    return try ContentIndex(in: library.index)
  }

  /// Nil if nothing has been analysed yet.
  static func read<Value>(_ library: LibraryLocation, _ body: (ContentIndex) throws -> Value) throws
    -> Value?
  {
    guard try identity(library) != nil else { return nil }
    return try guarding(library) { try body(ContentIndex(in: library.index)) }
  }

  /// Runs work on the index. If that finds it damaged, it is deleted, to be made again, and the result is nil.
  static func guarding<Value>(_ library: LibraryLocation, _ work: () throws -> Value) throws
    -> Value?
  {
    do {
      return try work()
    } catch let error as DatabaseError {
      guard error.kind == .corrupt else { throw IndexError(folder: library.index, cause: error) }
      try discard(library)
      return nil
    }
  }

  /// It changes when an index that is open is deleted or replaced.
  static func identity(_ library: LibraryLocation) throws -> File.Identity? {
    try FileSystem.version(of: library.index.appending(fileName))?.identity
  }

  static func makeFolder(of library: LibraryLocation) throws {
    let tag = library.index.appending("CACHEDIR.TAG")
    guard !FileSystem.exists(tag) else { return }
    try library.makeDirectory(library.index)
    try FileSystem.replaceContents(of: tag, with: Array(cacheTag.utf8))
  }

  private static func discard(_ library: LibraryLocation) throws {
    for file in try FileSystem.entries(of: library.index)
    where file.name.hasPrefix(fileName) || file.name.hasPrefix("vectors-") {
      try FileSystem.remove(file)
    }
  }

  /// A random number that tells this index from an earlier one, whose file may have had the same inode.
  func edition() throws -> Int {
    let stored = try database.first("SELECT user_version FROM pragma_user_version") {
      $0.int("user_version")
    }
    if let stored, stored != 0 { return stored }
    let new = Int(Int32.random(in: 1...Int32.max))
    try database.execute(script: "PRAGMA user_version = \(new)")
    return new
  }

  var looks: LookTable { LookTable(database: database) }
  var lettering: LetteringTable { LetteringTable(database: database) }
  var nearCopies: NearCopyTable { NearCopyTable(database: database) }

  func vectors(ofModel id: String) -> VectorTable {
    VectorTable(database: database, model: id, file: VectorFile(ofModel: id, in: folder))
  }

  /// Everything in `body` is saved together or not at all.
  func write(_ body: () throws -> Void) throws {
    try database.write(body)
    if database.hasLongLog { try database.checkpoint(emptyingLog: false) }
  }

  /// Leaves nothing of files that have been deleted for good.
  func forget(_ files: [FileKey]) throws {
    let models = try database.rows("SELECT DISTINCT model FROM vectors") { $0.text("model") }
    try write {
      for model in models {
        try vectors(ofModel: model).delete(files)
      }
      for file in files {
        try database.run("DELETE FROM looks WHERE key = ?", file)
        try database.run("DELETE FROM lettering WHERE key = ?", file)
        try database.run("DELETE FROM near_copies WHERE one = ?1 OR other = ?1", file)
      }
    }
    try database.checkpoint(emptyingLog: true)
  }
}
