import GLibBridge
import Glibc
import Posix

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
  private var replacement: Library?

  /// Throws `LibraryError.inUse` while anyone has the library open.
  /// Nil if it is sound, as it is after someone else has recovered it.
  package init?(at location: LibraryLocation) throws {
    self.location = location
    path = location.root.appending("recovering.sqlite")
    lock = try File(reading: location.root)
    // A command that is just extension is worth waiting for.
    for attempt in 1... {
      if try lock.lock(isExclusive: true) { break }
      guard attempt < 40 else { throw LibraryError.inUse }
      usleep(50_000)
    }
    do {
      try DatabaseOpener(location: location, schema: .current).open().database.verifyLibrary()
      return nil
    } catch  where error.isLibraryDamage {
      // As expected.
    }
    backup = try Backups(location: location).latestSound()
    for file in Database.files(of: path) { try FileSystem.remove(file) }
    if let backup {
      try FileSystem.copy(backup.path, to: path)
    } else {
      _ = try File(creating: path)
    }
    let database = try Database(path: path)
    try Schema.current.prepare(database) { _ in }
    let library = try Library(location, lock: lock, opened: (database, nil))
    try library.removeAbandonedImports()
    // What the backup had given up may have been added again since, and must count as spare.
    try database.execute(
      script: """
        DELETE FROM discarded;
        DELETE FROM originals WHERE \(Library.isUnused);
        INSERT INTO sqlite_sequence SELECT column1, 0 FROM (VALUES ('pictures'), ('galleries'))
          WHERE column1 NOT IN (SELECT name FROM sqlite_sequence);
        UPDATE sqlite_sequence SET seq = seq + \(Self.skippedIDs)
        """)
    replacement = library
  }

  /// Reads or edits the library as it will be.
  package func withLibrary<Value>(_ work: (Library) throws -> Value) throws -> Value {
    guard let replacement else { preconditionFailure("the recovery is over") }
    return try work(replacement)
  }

  /// Returns the folder in which the damaged database was set aside, if there was one.
  package func finish() throws -> FilePath? {
    // Leaving the log behind folds it in, and reports a failure to, which closing would not.
    try withLibrary { try $0.database.execute(script: "PRAGMA journal_mode = DELETE") }
    replacement = nil
    try FileSystem.sync(path)
    // The database goes first: without its log it could pass for sound.
    let old: [FilePath] = Database.files(of: location.database).filter(FileSystem.exists)
    let folder: FilePath? =
      old.isEmpty ? nil : location.damaged.appending("\(Readable.today)-\(FileSystem.uniqueName())")
    if let folder {
      try FileSystem.makeDirectories(folder)
      for file in old { try FileSystem.rename(file, to: folder.appending(file.name)) }
      for directory in [folder, location.damaged, location.root] { try FileSystem.sync(directory) }
    }
    try FileSystem.rename(path, to: location.database)
    try FileSystem.sync(location.root)
    return folder
  }
}
