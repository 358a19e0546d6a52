import Posix

/// Tells whether the library's path still leads to the database that a connection has open. SQLite
/// goes on writing to a file that has been moved, removed or replaced, and such edits are lost.
///
/// A move or a replacement changes the inode. Copying over the file does not, and is told by the
/// time of modification: in WAL mode only a checkpoint writes the database, and Salon's checkpoints
/// record the version that they leave behind.
final class DatabaseIdentity {
  private let location: LibraryLocation
  private let log: File.Identity?
  private var database: File.Version?

  /// Notes the open database's files. The connection must have read something, so that the log
  /// exists.
  init(at location: LibraryLocation) throws {
    self.location = location
    database = try FileSystem.version(of: location.database)
    log = try FileSystem.version(of: location.log)?.identity
  }

  /// Throws `LibraryError.missing` or `.replaced`.
  func verify() throws {
    let current = try verifyInodes()
    guard current != database else { return }
    guard FileSystem.exists(location.checkpointRecord) else { throw replaced }
    let record = try File(reading: location.checkpointRecord)
    // The lock is taken while a checkpoint is writing the database.
    if try record.lock(isExclusive: false) { try verifyModification(against: record) }
  }

  func hasOwnLog() throws -> Bool { try FileSystem.version(of: location.log)?.identity == log }

  /// Runs a checkpoint, unless another connection is running one.
  func recordCheckpoint(_ checkpoint: () throws -> Void) throws {
    _ = try verifyInodes()
    let hadRecord = FileSystem.exists(location.checkpointRecord)
    if !hadRecord { try verify() }
    let record = try File(updating: location.checkpointRecord)
    guard try record.lock(isExclusive: true) else { return }
    try verifyModification(against: record)
    try record.replaceContents(with: [])
    try checkpoint()
    database = try FileSystem.version(of: location.database)
    try record.replaceContents(with: Self.recorded(verifyInodes()))
  }

  private var replaced: LibraryError { .replaced(location.root) }

  private func verifyInodes() throws -> File.Version {
    guard let current = try FileSystem.version(of: location.database) else {
      throw LibraryError.missing(location.root)
    }
    let currentLog = try FileSystem.version(of: location.log)
    guard current.identity == database?.identity, currentLog?.identity == log else {
      throw replaced
    }
    return current
  }

  /// The caller holds the record's lock. An empty record is left by a checkpoint that was cut short.
  private func verifyModification(against record: File) throws {
    let current = try verifyInodes()
    guard current != database else { return }
    let recorded = try record.read(upTo: 100)
    // An earlier copy of the whole folder brings a record that matches it, but goes back in time.
    let isCheckpoint =
      recorded == Self.recorded(current) && current.modified >= (database?.modified ?? .zero)
    guard recorded.isEmpty || isCheckpoint else { throw replaced }
    database = current
  }

  /// The record leaves out the inode's change time, which `chmod` and a backup's hard link also
  /// move.
  private static func recorded(_ version: File.Version) -> [UInt8] {
    Array("\(version.identity.inode) \(version.modified.attoseconds)".utf8)
  }
}
