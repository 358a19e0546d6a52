import Glibc

/// A file's size and the time of its last use, for a cache that evicts the least recently used.
package struct FileUsage {
  package let path: FilePath
  package let byteCount: Int
  /// The later of the last read and the last write, since 1970.
  package let lastUse: Duration

  /// Nil if there is no such file.
  package init?(of path: FilePath) throws {
    var status = stat()
    let exists = try SystemError.attempt(.read, path, tolerating: ENOENT) {
      path.withCString { lstat($0, &status) }
    }
    guard exists else { return nil }
    self.path = path
    byteCount = status.st_size
    lastUse = max(Self.duration(status.st_atim), Self.duration(status.st_mtim))
  }

  /// Sets the file's times to now, unless its last use is less than `precision` ago. A read alone
  /// does not do that on a disk that is mounted with `noatime`.
  package func renew(precision: Duration) throws {
    guard .seconds(time(nil)) - lastUse >= precision else { return }
    try SystemError.attempt(.write, path, tolerating: ENOENT) {
      path.withCString { utimes($0, nil) }
    }
  }

  private static func duration(_ time: timespec) -> Duration {
    .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
  }
}
