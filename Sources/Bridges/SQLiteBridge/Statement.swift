import CSQLite

/// A prepared statement. It is used by one thread at a time, and never given outside the bridge.
final class Statement {
  /// SQLITE_TRANSIENT, a macro that Swift does not import: SQLite copies the bytes.
  static var copying: sqlite3_destructor_type {
    unsafeBitCast(-1, to: sqlite3_destructor_type.self)
  }

  let handle: OpaquePointer

  /// The columns that have been asked for, by the address of their name's literal. Comparing
  /// addresses keeps reading by name about as fast as reading by position.
  private var knownColumns: [(name: UnsafePointer<UInt8>, index: Int32)] = []

  init(taking handle: OpaquePointer) {
    self.handle = handle
  }

  deinit {
    sqlite3_finalize(handle)
  }

  /// Returns SQLite's status. `index` counts from 1.
  func bind(_ value: SQLValue, at index: Int32) -> Int32 {
    switch value {
    case .null: sqlite3_bind_null(handle, index)
    case .integer(let number): sqlite3_bind_int64(handle, index, number)
    case .real(let number): sqlite3_bind_double(handle, index, number)
    case .text(let text):
      sqlite3_bind_text(handle, index, text, Int32(text.utf8.count), Self.copying)
    case .blob(let bytes): sqlite3_bind_blob(handle, index, bytes, Int32(bytes.count), Self.copying)
    }
  }

  /// A name that the query does not select is a programming error.
  func index(ofColumn name: StaticString) -> Int32 {
    for known in knownColumns where known.name == name.utf8Start { return known.index }
    let found = (0..<sqlite3_column_count(handle)).first {
      String(cString: sqlite3_column_name(handle, $0)) == name.description
    }
    guard let found else { preconditionFailure("the query selects no column named \(name)") }
    knownColumns.append((name.utf8Start, found))
    return found
  }
}
