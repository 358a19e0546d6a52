import CSQLite
import Glibc
import Posix

/// A failure that SQLite reported.
package struct DatabaseError: Error, Equatable, Sendable {
  package enum Kind: Sendable {
    case corrupt, busy, diskFull, inputOutput, cannotOpen, readOnly, other
  }

  package let kind: Kind
  /// SQLite's own words, which are English.
  package let message: String
  /// The `errno` behind the failure, if the system caused it.
  package let systemCode: Int32?
  package let path: FilePath

  init(status: Int32, connection: OpaquePointer?, path: FilePath) {
    self.path = path
    message = String(cString: sqlite3_errmsg(connection))
    // SQLite's backup functions give extended codes, whose low byte is the plain one.
    kind =
      switch status & 0xFF {
      case SQLITE_CORRUPT, SQLITE_NOTADB: .corrupt
      case SQLITE_BUSY: .busy
      case SQLITE_FULL: .diskFull
      case SQLITE_IOERR: .inputOutput
      case SQLITE_CANTOPEN: .cannotOpen
      case SQLITE_READONLY: .readOnly
      default: .other
      }
    // SQLite does not always keep the `errno`: after a failed write it may be 0 or a stale ENOENT.
    let code = sqlite3_system_errno(connection)
    systemCode =
      switch kind {
      case .diskFull: ENOSPC
      case .inputOutput: [0, ENOENT].contains(code) ? EIO : code
      case .cannotOpen where ![0, ENOENT].contains(code): code
      default: nil
      }
  }

  /// The disk or its permissions are at fault, and not the database.
  package var isUnwritable: Bool {
    [.diskFull, .inputOutput, .cannotOpen, .readOnly].contains(kind)
  }

  /// A commit that failed in this way may be in the log all the same, and come back after a crash.
  package var leavesCommitInDoubt: Bool { kind == .inputOutput }
}
