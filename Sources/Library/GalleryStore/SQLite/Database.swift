import CSQLite
import Glibc
import Localization
import Posix
import Texts

struct DatabaseError: Error, CustomStringConvertible {
  let code: Int32
  let description: String

  /// The disk or its permissions are at fault, and not the database.
  var isUnwritable: Bool {
    [SQLITE_FULL, SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_READONLY].contains(code)
  }
  /// A commit that failed so may be in the log all the same, and come back after a crash.
  var leavesCommitInDoubt: Bool { code == SQLITE_IOERR }
}

/// One SQLite connection, for one thread at a time.
final class Database {
  private static let busyMilliseconds: Int32 = 30_000

  private var handle: OpaquePointer?
  private let path: FilePath
  private var statements: [String: OpaquePointer] = [:]
  private var observer: ((String, Int64) -> Void)?

  /// The file must exist. An empty one is an empty database.
  init(path: FilePath, isReadOnly: Bool = false) throws {
    self.path = path
    // Without a log to read, SQLite would try to create one even for reading.
    let log: FilePath = Self.files(of: path)[1]
    let isFrozen: Bool = try isReadOnly && FileSystem.version(of: log)?.size ?? 0 == 0
    let options: String = isFrozen ? "?immutable=1" : ""
    let access: Int32 = isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE
    try check(
      sqlite3_open_v2(
        path.uri + options, &handle, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
    sqlite3_busy_timeout(handle, Self.busyMilliseconds)
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  /// The database, and then the files that SQLite keeps beside it.
  static func files(of path: FilePath) -> [FilePath] {
    ["", "-wal", "-shm", "-journal"].map { FilePath(bytes: path.bytes + $0.utf8) }
  }

  var totalChanges: Int { Int(sqlite3_total_changes64(handle)) }
  var lastInsertedID: Int64 { sqlite3_last_insert_rowid(handle) }

  /// It differs once another connection has committed.
  func outsideVersion() throws -> Int { try first("PRAGMA data_version") { $0.int(0) } ?? 0 }

  /// Tells of each row that this connection changes from now on, even if that is rolled back.
  /// `observer` must not use the database.
  func observeChanges(_ observer: @escaping (_ table: String, _ row: Int64) -> Void) {
    self.observer = observer
    sqlite3_update_hook(
      handle,
      { database, _, _, table, row in
        guard let database, let table else { return }
        Unmanaged<Database>.fromOpaque(database).takeUnretainedValue().observer?(
          String(cString: table), row)
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Runs any number of statements that take no arguments.
  func execute(script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  /// Returns the number of rows changed.
  @discardableResult
  func run(_ sql: String, _ arguments: any SQLValue...) throws -> Int {
    _ = try query(sql, arguments) { _ in () }
    return Int(sqlite3_changes(handle))
  }

  func rows<Value>(_ sql: String, _ arguments: any SQLValue..., read: (Row) throws -> Value) throws
    -> [Value]
  {
    try query(sql, arguments, read)
  }

  func first<Value>(_ sql: String, _ arguments: any SQLValue..., read: (Row) throws -> Value?)
    throws -> Value?
  {
    try query(sql, arguments, read).first
  }

  /// Whether there is any row. `rows` is what would follow `SELECT 1`.
  func exists(_ rows: String, _ arguments: any SQLValue...) throws -> Bool {
    try !query("SELECT 1 \(rows) LIMIT 1", arguments) { _ in () }.isEmpty
  }

  /// Reads every page and index, and throws `LibraryError.damaged` at the first fault.
  func verify() throws {
    if let fault = try first("PRAGMA integrity_check(1)", read: { $0.text(0) }), fault != "ok" {
      throw LibraryError.damaged(
        String(fault.split(separator: "\n").last ?? "").lowercasingFirstLetter)
    }
    if let table = try first("PRAGMA foreign_key_check", read: { $0.text(0) }) {
      throw LibraryError.damaged(tr("a row of the table “\(table)” refers to nothing"))
    }
  }

  /// Takes the write lock at once, so that a rival writer makes this wait rather than fail.
  func write<Value>(_ body: () throws -> Value) throws -> Value {
    try transaction("BEGIN IMMEDIATE", body)
  }

  /// Several queries that see one state of the library.
  func read<Value>(_ body: () throws -> Value) throws -> Value {
    try transaction("BEGIN", body)
  }

  private func transaction<Value>(_ begin: String, _ body: () throws -> Value) throws -> Value {
    guard sqlite3_get_autocommit(handle) != 0 else { return try body() }
    try run(begin)
    do {
      let value: Value = try body()
      try run("COMMIT")
      return value
    } catch {
      // After some errors, a full disk among them, SQLite has already rolled back.
      if sqlite3_get_autocommit(handle) == 0 { try run("ROLLBACK") }
      throw error
    }
  }

  /// Rows that are read as nil are left out.
  func query<Value>(
    _ sql: String, _ arguments: [any SQLValue], _ read: (Row) throws -> Value?
  ) throws -> [Value] {
    let statement: OpaquePointer = try prepare(sql)
    defer { sqlite3_reset(statement) }
    for (index, argument) in arguments.enumerated() {
      try check(argument.bind(to: statement, at: Int32(index + 1)))
    }
    var values: [Value] = []
    while case let status = sqlite3_step(statement), status != SQLITE_DONE {
      guard status == SQLITE_ROW else { throw failure(status) }
      if let value = try read(Row(statement: statement)) { values.append(value) }
    }
    return values
  }

  private func prepare(_ sql: String) throws -> OpaquePointer {
    if let cached = statements[sql] { return cached }
    var statement: OpaquePointer?
    let status: Int32 = sqlite3_prepare_v2(handle, sql, -1, &statement, nil)
    guard let statement else { throw failure(status) }
    statements[sql] = statement
    return statement
  }

  private func check(_ status: Int32) throws {
    guard status == SQLITE_OK else { throw failure(status) }
  }

  private func failure(_ status: Int32) -> any Error {
    var cause = String(cString: sqlite3_errmsg(handle))
    if status == SQLITE_CORRUPT || status == SQLITE_NOTADB { return LibraryError.damaged(cause) }
    // SQLite does not always keep the system's reason, and retries a failed creation as a plain open.
    let system: Int32 = sqlite3_system_errno(handle)
    let reasons: [Int32: Int32] = [
      SQLITE_FULL: ENOSPC, SQLITE_IOERR: system == 0 || system == ENOENT ? EIO : system,
      SQLITE_CANTOPEN: system,
    ]
    if let reason = reasons[status], reason != 0 {
      cause =
        reason == ENOENT
        ? tr("its log cannot be created; the disk may be full or failing")
        : SystemError.reason(for: reason)
    }
    return DatabaseError(code: status, description: "\(cause) (\(path))")
  }
}
