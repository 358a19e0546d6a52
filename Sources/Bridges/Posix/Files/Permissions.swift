import Glibc

/// Who may read a new file or directory.
package enum Permissions: Sendable {
  case owner
  /// The permissions that the umask allows, for what the user exports.
  case usual

  var fileMode: mode_t { self == .owner ? 0o600 : 0o666 }
  var directoryMode: mode_t { self == .owner ? 0o700 : 0o777 }
}
