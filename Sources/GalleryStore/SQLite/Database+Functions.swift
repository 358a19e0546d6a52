import CLinux
import CSQLite

extension Database {
  /// Adds `holds(text, part)`, which is `instr` without its counting of characters, and so much faster.
  static func addFunctions(to handle: OpaquePointer?) -> Int32 {
    sqlite3_create_function(
      handle, "holds", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nil,
      { context, _, arguments in
        let (text, part): (OpaquePointer?, OpaquePointer?) = (arguments?[0], arguments?[1])
        let match: UnsafeMutableRawPointer? = memmem(
          sqlite3_value_blob(text), UInt(sqlite3_value_bytes(text)), sqlite3_value_blob(part),
          UInt(sqlite3_value_bytes(part)))
        sqlite3_result_int(context, match == nil ? 0 : 1)
      }, nil, nil)
  }
}
