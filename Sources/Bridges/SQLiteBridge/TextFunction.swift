import CSQLite

/// A Swift function that SQL can call with one text. SQLite keeps it until its connection closes.
final class TextFunction {
  private let body: (String) throws -> String

  init(_ body: @escaping (String) throws -> String) {
    self.body = body
  }

  /// Returns SQLite's status.
  func define(as name: String, in connection: OpaquePointer?) -> Int32 {
    sqlite3_create_function_v2(
      connection, name, 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
      Unmanaged.passRetained(self).toOpaque(),
      { context, _, values in
        let function = Unmanaged<TextFunction>.fromOpaque(sqlite3_user_data(context))
        function.takeUnretainedValue().call(with: values?.pointee, in: context)
      }, nil, nil,
      { pointer in
        if let pointer { Unmanaged<TextFunction>.fromOpaque(pointer).release() }
      })
  }

  private func call(with value: OpaquePointer?, in context: OpaquePointer?) {
    let start = sqlite3_value_blob(value)
    let bytes = UnsafeRawBufferPointer(start: start, count: Int(sqlite3_value_bytes(value)))
    do {
      let result = try body(String(decoding: bytes, as: UTF8.self))
      sqlite3_result_text(context, result, Int32(result.utf8.count), Statement.copying)
    } catch {
      sqlite3_result_error(context, "\(error)", -1)
    }
  }
}
