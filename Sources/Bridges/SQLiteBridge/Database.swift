import CSQLite
import Posix

/// One SQLite connection, for one thread at a time. It never checkpoints by itself, except as the
/// last connection closes.
package final class Database {
  /// How long a write waits for another connection's.
  package static let busyTimeoutSeconds: Int32 = 30

  /// How much of the database SQLite keeps in memory unless it is told otherwise.
  package static let usualCacheMegabytes: Int = 2
  /// SQLite would by itself copy a log of this length into the database.
  private static let longLogPages: Int = 1000

  /// It is called before each row that is read, and ends the reading by throwing.
  package var checkBeforeRow: (() throws -> Void)?

  /// The length of the write-ahead log after this connection's latest commit.
  private var pagesInLog: Int = 0

  private let path: FilePath
  private var handle: OpaquePointer?
  private var statements: [String: Statement] = [:]
  private var rowObserver: ((String, Int64) -> Void)?

  /// The file must exist. An empty one is an empty database.
  package convenience init(path: FilePath, isReadOnly: Bool = false) throws {
    // Without `immutable`, SQLite would try to create a missing log even for reading.
    let isFrozen = try isReadOnly && (FileSystem.version(of: Self.log(of: path))?.size ?? 0) == 0
    try self.init(
      uri: path.uri + (isFrozen ? "?immutable=1" : ""), path: path,
      access: isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE)
  }

  /// The file as it is without its log, for reading.
  package convenience init(ignoringLogOf path: FilePath) throws {
    try self.init(uri: path.uri + "?immutable=1", path: path, access: SQLITE_OPEN_READONLY)
  }

  /// An empty database in memory or a temporary file, which ends with the connection. Errors name `subject`.
  package convenience init(temporaryFor subject: FilePath) throws {
    try self.init(uri: "", path: subject, access: SQLITE_OPEN_READWRITE)
  }

  /// A writable, temporary copy.
  package convenience init(copying source: Database) throws {
    try self.init(temporaryFor: source.path)
    try replaceContents(with: source)
  }

  private init(uri: String, path: FilePath, access: Int32) throws {
    self.path = path
    try check(sqlite3_open_v2(uri, &handle, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
    sqlite3_busy_timeout(handle, Self.busyTimeoutSeconds * 1000)
    sqlite3_wal_hook(
      handle,
      { database, _, _, pages in
        Database.from(database)?.pagesInLog = Int(pages)
        return SQLITE_OK
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    statements = [:]
    sqlite3_close_v2(handle)
  }

  /// The database, and then the files that SQLite keeps beside it.
  package static func files(of path: FilePath) -> [FilePath] {
    ["", "-wal", "-shm", "-journal"].map { FilePath(bytes: path.bytes + $0.utf8) }
  }

  package static func log(of path: FilePath) -> FilePath { files(of: path)[1] }

  /// How many rows this connection has changed since it was opened.
  package var totalChanges: Int { Int(sqlite3_total_changes64(handle)) }
  package var lastInsertedID: Int64 { sqlite3_last_insert_rowid(handle) }

  /// Copies one state of another database, which others may go on writing meanwhile.
  package func replaceContents(with source: Database) throws {
    guard let copying = sqlite3_backup_init(handle, "main", source.handle, "main") else {
      throw failure(sqlite3_errcode(handle))
    }
    let status = sqlite3_backup_step(copying, -1)
    try check(sqlite3_backup_finish(copying))
    guard status == SQLITE_DONE else { throw failure(status) }
  }

  package func setCache(megabytes: Int) throws {
    try execute(script: "PRAGMA cache_size = -\(1000 * megabytes)")
  }

  // MARK: Statements

  /// Runs any number of statements that take no arguments.
  package func execute(script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  /// Returns the number of rows changed.
  @discardableResult
  package func run(_ sql: String, _ arguments: any SQLArgument...) throws -> Int {
    try forEachRow(sql, arguments) { _ in }
    return Int(sqlite3_changes(handle))
  }

  package func rows<Value>(
    _ sql: String, _ arguments: any SQLArgument..., read: (Row) throws -> Value
  ) throws -> [Value] {
    var values: [Value] = []
    try forEachRow(sql, arguments) { values.append(try read($0)) }
    return values
  }

  /// Runs a query that gives at most one row, and reads that row.
  package func first<Value>(
    _ sql: String, _ arguments: any SQLArgument..., read: (Row) throws -> Value?
  ) throws -> Value? {
    var value: Value?
    try forEachRow(sql, arguments) { value = try read($0) }
    return value
  }

  /// Whether there is any row. `clause` is what would follow `SELECT 1`.
  package func exists(_ clause: String, _ arguments: any SQLArgument...) throws -> Bool {
    var isFound = false
    try forEachRow("SELECT 1 \(clause) LIMIT 1", arguments) { _ in isFound = true }
    return isFound
  }

  package func forEachRow(
    _ sql: String, _ arguments: [any SQLArgument] = [], _ body: (Row) throws -> Void
  ) throws {
    let statement = try prepare(sql)
    defer { sqlite3_reset(statement.handle) }
    for (index, argument) in arguments.enumerated() {
      try check(statement.bind(argument.sqlValue, at: Int32(index + 1)))
    }
    while case let status = sqlite3_step(statement.handle), status != SQLITE_DONE {
      guard status == SQLITE_ROW else { throw failure(status) }
      try checkBeforeRow?()
      try body(Row(statement: statement))
    }
  }

  // MARK: Transactions

  /// Runs queries that all see one state of the database.
  package func read<Value>(_ body: () throws -> Value) throws -> Value {
    try bracket(body, begin: "BEGIN", commit: "COMMIT", rollback: "ROLLBACK")
  }

  /// Takes the write lock at once, so that a concurrent writer makes this wait rather than fail.
  package func write<Value>(_ body: () throws -> Value) throws -> Value {
    try bracket(body, begin: "BEGIN IMMEDIATE", commit: "COMMIT", rollback: "ROLLBACK")
  }

  /// A part of a write that is rolled back by itself if it throws.
  package func savepoint<Value>(_ body: () throws -> Value) throws -> Value {
    try bracket(
      body, begin: "SAVEPOINT part", commit: "RELEASE part",
      rollback: "ROLLBACK TO part; RELEASE part")
  }

  /// Reports each row that this connection changes from now on, even if that is rolled back, except
  /// in tables without a rowid. `observer` must not use the database.
  package func observeRows(_ observer: @escaping (_ table: String, _ row: Int64) -> Void) {
    rowObserver = observer
    sqlite3_update_hook(
      handle,
      { database, _, _, table, row in
        guard let table else { return }
        Database.from(database)?.rowObserver?(String(cString: table), row)
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Gives this connection's SQL a function from one text to another.
  package func defineFunction(_ name: String, _ body: @escaping (String) throws -> String) throws {
    try check(TextFunction(body).define(as: name, in: handle))
  }

  // MARK: The write-ahead log

  /// Whether a checkpoint is due.
  package var hasLongLog: Bool { pagesInLog >= Self.longLogPages }

  /// Copies the log into the database as far as other connections allow, without waiting for them.
  package func checkpoint(emptyingLog: Bool) throws {
    sqlite3_busy_timeout(handle, 0)
    defer { sqlite3_busy_timeout(handle, Self.busyTimeoutSeconds * 1000) }
    let mode = emptyingLog ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_PASSIVE
    let status = sqlite3_wal_checkpoint_v2(handle, nil, mode, nil, nil)
    pagesInLog = 0
    if status != SQLITE_BUSY { try check(status) }
  }

  /// Stops this connection from copying the log into the database when it closes.
  package func keepLogOnClose() {
    _ = salon_sqlite_keep_log_on_close(handle)
  }

  private func bracket<Value>(
    _ body: () throws -> Value, begin: String, commit: String, rollback: String
  ) throws -> Value {
    try run(begin)
    do {
      let value = try body()
      try run(commit)
      return value
    } catch {
      // After some errors, a full disk among them, SQLite has already rolled everything back.
      if sqlite3_get_autocommit(handle) == 0 { try execute(script: rollback) }
      throw error
    }
  }

  private func prepare(_ sql: String) throws -> Statement {
    if let cached = statements[sql] { return cached }
    var prepared: OpaquePointer?
    let status = sqlite3_prepare_v2(handle, sql, -1, &prepared, nil)
    guard let prepared else { throw failure(status) }
    let statement = Statement(taking: prepared)
    statements[sql] = statement
    return statement
  }

  private func check(_ status: Int32) throws {
    guard status == SQLITE_OK else { throw failure(status) }
  }

  private func failure(_ status: Int32) -> DatabaseError {
    DatabaseError(status: status, connection: handle, path: path)
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> Database? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }
}
