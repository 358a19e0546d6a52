import CSQLite
import SystemSupport

struct DatabaseError: Error, CustomStringConvertible {
  let code: Int32
  let description: String
}

/// One SQLite connection, for one thread at a time.
final class Database {
  private static let busyMilliseconds: Int32 = 30_000

  private var handle: OpaquePointer?
  private let path: FilePath
  private var statements: [String: OpaquePointer] = [:]

  init(path: FilePath) throws {
    self.path = path
    let flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX
    try check(path.withCString { sqlite3_open_v2($0, &handle, flags, nil) })
    sqlite3_busy_timeout(handle, Self.busyMilliseconds)
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  var lastInsertedID: Int64 { sqlite3_last_insert_rowid(handle) }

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
    try query(sql, arguments, read).first ?? nil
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

  func query<Value>(
    _ sql: String, _ arguments: [any SQLValue], _ read: (Row) throws -> Value
  ) throws -> [Value] {
    let statement: OpaquePointer = try prepare(sql)
    defer { sqlite3_reset(statement) }
    for (index, argument) in arguments.enumerated() {
      try check(argument.bind(to: statement, at: Int32(index + 1)))
    }
    var values: [Value] = []
    while case let status = sqlite3_step(statement), status != SQLITE_DONE {
      guard status == SQLITE_ROW else { throw failure(status) }
      values.append(try read(Row(statement: statement)))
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

  private func failure(_ status: Int32) -> DatabaseError {
    DatabaseError(
      code: status, description: "cannot use \(path): \(String(cString: sqlite3_errmsg(handle)))")
  }
}
