import Glibc

extension FileSystem {
  /// Makes `path` and its missing parents, but never `ancestor` or anything above it. Throws if
  /// `ancestor` is missing.
  package static func makeDirectories(_ path: FilePath, inside ancestor: FilePath) throws {
    guard path.isInside(ancestor), !exists(path) else { return }
    try makeDirectories(path.parent, inside: ancestor)
    try SystemError.attempt(.create, path, tolerating: EEXIST) {
      path.withCString { mkdir($0, Permissions.owner.directoryMode) }
    }
  }
}
