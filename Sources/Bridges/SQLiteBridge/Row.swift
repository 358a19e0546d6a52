import CSQLite

/// The current row of a query, read by column name. It is valid only inside the closure that gets it.
/// NULL reads as zero or empty, except through the `optional…` methods.
package struct Row {
  let statement: Statement

  package func int64(_ column: StaticString) -> Int64 {
    sqlite3_column_int64(statement.handle, statement.index(ofColumn: column))
  }

  package func int(_ column: StaticString) -> Int { Int(int64(column)) }

  package func bool(_ column: StaticString) -> Bool { int64(column) != 0 }

  package func double(_ column: StaticString) -> Double {
    sqlite3_column_double(statement.handle, statement.index(ofColumn: column))
  }

  package func text(_ column: StaticString) -> String {
    String(decoding: buffer(column), as: UTF8.self)
  }

  package func bytes(_ column: StaticString) -> [UInt8] { Array(buffer(column)) }

  /// Appends a column's bytes, without the array for each row that `bytes` makes.
  package func appendBytes(_ column: StaticString, to bytes: inout [UInt8]) {
    bytes += buffer(column)
  }

  package func optionalInt64(_ column: StaticString) -> Int64? {
    isNull(column) ? nil : int64(column)
  }

  package func optionalText(_ column: StaticString) -> String? {
    isNull(column) ? nil : text(column)
  }

  package func optionalBytes(_ column: StaticString) -> [UInt8]? {
    isNull(column) ? nil : bytes(column)
  }

  private func isNull(_ column: StaticString) -> Bool {
    sqlite3_column_type(statement.handle, statement.index(ofColumn: column)) == SQLITE_NULL
  }

  private func buffer(_ column: StaticString) -> UnsafeRawBufferPointer {
    let index = statement.index(ofColumn: column)
    let start = sqlite3_column_blob(statement.handle, index)
    let count = Int(sqlite3_column_bytes(statement.handle, index))
    return UnsafeRawBufferPointer(start: start, count: count)
  }
}
