import Localization
import Posix
import SQLiteBridge
import Scheduling

/// One connection to a library. Every call blocks, and it serves one thread at a time. Any number
/// of processes can have the same library open.
package final class Connection {
  package enum Role: Sendable {
    /// Makes the library if there is none, and is a writer from then on.
    case creator
    /// Edits the library, after upgrading an older format.
    case writer
    /// Changes nothing, and never waits for a writer.
    case reader
  }

  package let location: LibraryLocation
  let database: Database
  /// It is called on the writing thread, while a write goes through very many pictures.
  var reportProgress: (WriteProgress) -> Void = { _ in }
  /// The number of this connection's latest commit in the change feed.
  private(set) var lastCommit: Int64?

  /// The commit that the database file held when this connection last began an empty log.
  private var logBase: Int64?

  private let access: OpenedDatabase.Access
  /// Held shared by everyone who has the library open, and alone by a recovery.
  private let lock: File
  private let searchIndex: SearchIndex = SearchIndex()
  private var transaction: Transaction?

  package convenience init(
    to location: LibraryLocation, as role: Role = .creator, schema: Schema = .current
  ) throws {
    if role == .creator { try FileSystem.makeDirectories(location.root) }
    guard FileSystem.exists(location.root) else { throw LibraryError.missing(location.root) }
    let lock = try File(reading: location.root)
    _ = try lock.lock(isExclusive: false, waits: true)
    let opener = DatabaseOpener(location: location, schema: schema, role: role)
    self.init(location, lock: lock, opened: try opener.open())
  }

  init(_ location: LibraryLocation, lock: File, opened: OpenedDatabase) {
    self.location = location
    self.lock = lock
    database = opened.database
    access = opened.access
    database.observeRows { [weak self] in self?.transaction?.changed.note(row: $1, of: $0) }
  }

  deinit {
    // The log belongs to the old file, and would damage one that has been copied over it.
    if isDisplaced { database.keepLogOnClose() }
  }

  /// Nil if the library can be written.
  package var readOnlyCause: LibraryError.ReadOnlyCause? {
    if case .frozen(let cause, _) = access { cause } else { nil }
  }

  /// Whether the library's path no longer leads to the database that this connection has open.
  var isDisplaced: Bool {
    if case .failure = Result(catching: verifyIdentity) { true } else { false }
  }

  /// The log that this connection leaves beside a database that has replaced its own, if any.
  func staleLog() throws -> StaleLog? {
    guard case .shared(let identity) = access, isDisplaced, try identity.hasOwnLog() else {
      return nil
    }
    return StaleLog(location: location, base: logBase)
  }

  /// Whether this is a frozen view of files that have changed since, and must be opened again.
  func isOutdated() throws -> Bool {
    guard case .frozen(_, let versions) = access else { return false }
    return try versions != location.databaseVersions()
  }

  /// After a `cancellation`, the read throws `CancellationError` at its next row.
  package func read<Value>(
    with content: (any ContentSearch)? = nil, until cancellation: Cancellation? = nil,
    _ body: (Snapshot) throws -> Value
  ) throws -> Value {
    try verifyIdentity()
    database.checkBeforeRow = cancellation?.check
    defer { database.checkBeforeRow = nil }
    return try database.read {
      try body(
        Snapshot(database: database, location: location, searchIndex: searchIndex, content: content)
      )
    }
  }

  /// Returns once the changes are on disk, in the library that lies at `location`.
  @discardableResult
  package func write<Value>(_ body: (Transaction) throws -> Value) throws -> Value {
    if let readOnlyCause { throw LibraryError.readOnly(readOnlyCause) }
    try verifyIdentity()
    // A search inside a write sees rows that may be rolled back, so it must not fill the index.
    let transaction = Transaction(
      database: database, location: location, searchIndex: SearchIndex())
    transaction.reportProgress = reportProgress
    self.transaction = transaction
    defer { self.transaction = nil }
    let result = Result { try commit(transaction, body) }
    try transaction.longWrite.end()
    let value = try result.get()
    try verifyIdentity()
    return value
  }

  /// Copies the log into the database if it has grown long.
  func checkpointIfDue() {
    if database.hasLongLog { checkpoint(emptyingLog: false) }
  }

  /// With an empty log, a copy of `library.sqlite` alone is complete, and nothing stale is left to
  /// be applied to a file that replaces it. A failure loses nothing, since the log stays.
  func checkpoint(emptyingLog: Bool) {
    guard case .shared(let identity) = access else { return }
    do {
      try identity.recordCheckpoint { try database.checkpoint(emptyingLog: emptyingLog) }
    } catch  where !error.isLibraryDisplacement {
      Console.warn(tr("The library’s log was not copied into its database."), because: error)
    } catch {
      // The next read or write reports that the library has gone.
    }
  }

  private func commit<Value>(_ transaction: Transaction, _ body: (Transaction) throws -> Value)
    throws
    -> Value
  {
    var sequence: Int64?
    let changesBefore = database.totalChanges
    do {
      let value = try database.write {
        if try FileSystem.version(of: location.log)?.size == 0 {
          logBase = try transaction.changes.latestSequence()
        }
        let value = try body(transaction)
        if transaction.changed.details != IDList() { try transaction.trigrams.catchUpIfDue() }
        try transaction.incomingFiles.sync()
        if database.totalChanges != changesBefore || transaction.changed != ChangedIDs() {
          sequence = try transaction.changes.append(transaction.changed)
        }
        try verifyIdentity()
        return value
      }
      if let sequence { announce(commit: sequence) }
      return value
    } catch {
      let isInDoubt = (error as? DatabaseError)?.leavesCommitInDoubt == true
      if !isInDoubt, !error.isLibraryDisplacement {
        transaction.incomingFiles.takeBack(unlessIn: transaction.originals)
      }
      throw error
    }
  }

  private func verifyIdentity() throws {
    if case .shared(let identity) = access { try identity.verify() }
  }

  private func announce(commit sequence: Int64) {
    lastCommit = sequence
    do {
      _ = try File(overwriting: location.changeStamp)
    } catch {
      Console.warn(tr("The change was saved, but open windows were not told."), because: error)
    }
  }
}
