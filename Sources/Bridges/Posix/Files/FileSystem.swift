import CLinux
import Glibc

/// Blocking operations on local paths.
package enum FileSystem {
  /// Sets a `uniqueName` apart from any that a person or a camera would give.
  fileprivate static let uniqueMark: String = "sln"

  package static func exists(_ path: FilePath) -> Bool {
    path.withCString { access($0, F_OK) } == 0
  }

  /// A file's version, or nil if there is no such file. The file is not opened: closing one ends
  /// the process's POSIX locks on it, which SQLite relies on.
  package static func version(of path: FilePath) throws -> File.Version? {
    try status(of: path, followsLinks: true).map(File.Version.init)
  }

  /// When the file or its attributes last changed. Unlike the time of modification, no program can
  /// set it back. Nil if there is no such file.
  package static func changeTime(of path: FilePath) throws -> Duration? {
    try status(of: path).map { .seconds($0.st_ctim.tv_sec) + .nanoseconds($0.st_ctim.tv_nsec) }
  }

  /// The bytes that an ordinary user may still write on the disk that holds `path`.
  package static func room(at path: FilePath) throws -> Int {
    var disk = statvfs()
    try SystemError.check(.read, path) { path.withCString { statvfs($0, &disk) } }
    return Int(clamping: disk.f_bavail.multipliedReportingOverflow(by: disk.f_frsize).partialValue)
  }

  package static func isWritable(_ path: FilePath) -> Bool {
    path.withCString { access($0, W_OK) } == 0
  }

  /// A link counts as what it is, not as what it leads to.
  package static func isDirectory(_ path: FilePath) throws -> Bool {
    try status(of: path).map { $0.st_mode & S_IFMT == S_IFDIR } ?? false
  }

  package static func isRegularFile(_ path: FilePath) throws -> Bool {
    try exists(path)
      && status(of: realPath(of: path)).map { $0.st_mode & S_IFMT == S_IFREG } ?? false
  }

  /// A second name for a file that nobody changes, or a copy where there can be no hard link.
  /// Returns the bytes of disk that it took.
  package static func link(_ path: FilePath, to destination: FilePath) throws -> Int {
    guard path.withCString({ from in destination.withCString { Glibc.link(from, $0) } }) != 0 else {
      return 0
    }
    try copy(path, to: destination)
    return try File(reading: destination).size()
  }

  package static func currentDirectory() throws -> FilePath {
    try realPath(of: FilePath("."))
  }

  package static func realPath(of path: FilePath) throws -> FilePath {
    guard let resolved = path.withCString({ realpath($0, nil) }) else {
      throw SystemError(.find, path, code: errno)
    }
    defer { free(resolved) }
    return FilePath(cString: resolved)
  }

  package static func makeDirectories(_ path: FilePath, permissions: Permissions = .owner) throws {
    guard !exists(path) else { return }
    try makeDirectories(path.parent, permissions: permissions)
    try SystemError.attempt(.create, path, tolerating: EEXIST) {
      path.withCString { mkdir($0, permissions.directoryMode) }
    }
  }

  /// Fails if the parent does not exist.
  package static func makeDirectory(_ path: FilePath) throws {
    guard !exists(path) else { return }
    try SystemError.attempt(.create, path, tolerating: EEXIST) {
      path.withCString { mkdir($0, Permissions.owner.directoryMode) }
    }
  }

  package static func restrictToOwner(directory: FilePath) throws {
    // FAT and its like have no permissions to set.
    try SystemError.attempt(.protect, directory, tolerating: EPERM) {
      directory.withCString { chmod($0, Permissions.owner.directoryMode) }
    }
  }

  /// Does nothing if there is no `model`, or on a file system without permissions.
  package static func copyPermissions(of model: FilePath, to path: FilePath) throws {
    guard let mode = try status(of: model)?.st_mode else { return }
    try SystemError.attempt(.protect, path, tolerating: EPERM) {
      path.withCString { chmod($0, mode & 0o777) }
    }
  }

  /// Returns once a file's content, or a directory's entries, would survive a power cut.
  package static func sync(_ path: FilePath) throws {
    try File(reading: path).sync()
  }

  /// Swaps two entries in one step. False where the file system cannot.
  package static func exchange(_ path: FilePath, with other: FilePath) throws -> Bool {
    try SystemError.attempt(.replace, other, tolerating: EINVAL) {
      path.withCString { one in
        other.withCString { renameat2(AT_FDCWD, one, AT_FDCWD, $0, SALON_RENAME_EXCHANGE) }
      }
    }
  }

  package static func rename(_ path: FilePath, to destination: FilePath) throws {
    try SystemError.check(.create, destination) {
      path.withCString { from in destination.withCString { Glibc.rename(from, $0) } }
    }
  }

  /// Removes a file or a whole directory. What is already gone is no error.
  package static func remove(_ path: FilePath) throws {
    guard let status = try status(of: path) else { return }
    if status.st_mode & S_IFMT == S_IFDIR {
      for entry in try entries(of: path) { try remove(entry) }
    }
    try SystemError.attempt(.remove, path, tolerating: ENOENT) {
      path.withCString { Glibc.remove($0) }
    }
  }

  /// Removes a temporary file. A failure is only a warning, so that it does not hide the outcome of
  /// the work itself.
  package static func removeOrWarn(_ path: FilePath) {
    do { try remove(path) } catch { Console.warn("\(error)") }
  }

  /// Removes the entries of a directory that Salon has named, and that have not changed for `age`.
  package static func removeEntries(
    of directory: FilePath, olderThan age: Duration,
    sparing isNeeded: (FilePath) throws -> Bool = { _ in false }
  ) throws {
    let limit: Int = time(nil) - Int(age.components.seconds)
    for entry in try entries(of: directory) where entry.hasUniqueName {
      guard let status = try status(of: entry) else { continue }
      // A new name for an old file has that file's time of modification.
      let isLink = status.st_mode & S_IFMT == S_IFREG && status.st_nlink > 1
      if (isLink ? status.st_ctim : status.st_mtim).tv_sec < limit, try !isNeeded(entry) {
        try remove(entry)
      }
    }
  }

  /// A directory's entries, or none if there is no such directory.
  package static func entries(of directory: FilePath) throws -> [FilePath] {
    var paths: [FilePath] = []
    try forEachEntry(of: directory) { paths.append($0) }
    return paths
  }

  /// Like `entries`, for a directory that may be very large.
  package static func forEachEntry(of directory: FilePath, _ body: (FilePath) throws -> Void) throws
  {
    guard let stream = directory.withCString({ opendir($0) }) else {
      let code: Int32 = errno
      if code == ENOENT { return }
      throw SystemError(.open, directory, code: code)
    }
    defer { closedir(stream) }
    let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    while true {
      errno = 0
      guard let entry = readdir(stream) else {
        let code: Int32 = errno
        guard code == 0 || code == ENOENT else { throw SystemError(.read, directory, code: code) }
        return
      }
      let name = FilePath(
        cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
      if name != FilePath("."), name != FilePath("..") { try body(directory.appending(name)) }
    }
  }

  package static func contents(of path: FilePath) throws -> [UInt8] {
    let file = try File(reading: path)
    return try file.read(upTo: file.size())
  }

  /// Readers see the old file or the new one, never a part. It is not synced.
  package static func replaceContents(of path: FilePath, with bytes: [UInt8]) throws {
    try makeDirectories(path.parent)
    let temporary: FilePath = path.parent.appending(".\(uniqueName())")
    do {
      try File(creating: temporary).write(bytes)
      try rename(temporary, to: path)
    } catch {
      removeOrWarn(temporary)
      throw error
    }
  }

  /// Makes an independent, writable copy: a reflink where the file system has them.
  package static func copy(
    _ path: FilePath, to destination: FilePath, permissions: Permissions = .owner
  )
    throws
  {
    let source = try File(reading: path)
    let version: File.Version = try source.version()
    let copy = try File(creating: destination, permissions: permissions)
    do {
      if !copy.clone(source) {
        while case let chunk = try source.read(upTo: 1 << 20), !chunk.isEmpty {
          try copy.write(chunk)
        }
      }
      guard try source.version() == version else { throw FileChanged() }
    } catch {
      removeOrWarn(destination)
      throw error
    }
  }

  package static func uniqueName() -> String {
    uniqueMark + String(UInt64.random(in: (1 << 63)...UInt64.max), radix: 36)
  }

  private static func status(of path: FilePath, followsLinks: Bool = false) throws -> stat? {
    var status = stat()
    let found: Bool = try SystemError.attempt(.read, path, tolerating: ENOENT) {
      path.withCString { followsLinks ? stat($0, &status) : lstat($0, &status) }
    }
    return found ? status : nil
  }
}

extension FilePath {
  /// Whether a `uniqueName` is one of the words of its name.
  package var hasUniqueName: Bool {
    name.split { $0 == "-" || $0 == "." }.contains {
      $0.hasPrefix(FileSystem.uniqueMark)
        && UInt64($0.dropFirst(FileSystem.uniqueMark.count), radix: 36) ?? 0 >= 1 << 63
    }
  }
}
