import Glibc

/// Blocking operations on local paths.
package enum FileSystem {
  /// Linux's `FICLONE`, a macro that Swift does not import.
  private static let cloneRequest: UInt = 0x4004_9409

  package static func exists(_ path: FilePath) -> Bool {
    path.withCString { access($0, F_OK) } == 0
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
      throw SystemError("find \(path)", code: errno)
    }
    defer { free(resolved) }
    return FilePath(cString: resolved)
  }

  package static func makeDirectories(_ path: FilePath, mode: mode_t = 0o755) throws {
    guard !exists(path) else { return }
    try makeDirectories(path.parent)
    try attempt("create \(path)", tolerating: EEXIST) { path.withCString { mkdir($0, mode) } }
  }

  package static func rename(_ path: FilePath, to destination: FilePath) throws {
    try SystemError.check("create \(destination)") {
      path.withCString { from in destination.withCString { Glibc.rename(from, $0) } }
    }
  }

  /// Removes a file or a whole directory. What is already gone is no error.
  package static func remove(_ path: FilePath) throws {
    guard let status = try status(of: path) else { return }
    if status.st_mode & S_IFMT == S_IFDIR {
      for entry in try entries(of: path) { try remove(entry) }
    }
    try attempt("remove \(path)", tolerating: ENOENT) { path.withCString { Glibc.remove($0) } }
  }

  /// For temporary files, where a failure must not hide the outcome of the work itself.
  package static func discard(_ path: FilePath) {
    do { try remove(path) } catch { Console.warn("\(error)") }
  }

  /// Removes the entries of a directory that have not changed for `age`.
  package static func removeEntries(of directory: FilePath, olderThan age: Duration) throws {
    guard exists(directory) else { return }
    let limit: Int = time(nil) - Int(age.components.seconds)
    for entry in try entries(of: directory) {
      if let status = try status(of: entry), status.st_mtim.tv_sec < limit { try remove(entry) }
    }
  }

  package static func entries(of directory: FilePath) throws -> [FilePath] {
    guard let stream = directory.withCString({ opendir($0) }) else {
      throw SystemError("open \(directory)", code: errno)
    }
    defer { closedir(stream) }
    let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var paths: [FilePath] = []
    while let entry = readdir(stream) {
      let name: FilePath = FilePath(
        cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
      if name != FilePath("."), name != FilePath("..") { paths.append(directory.appending(name)) }
    }
    return paths
  }

  package static func contents(of path: FilePath) throws -> [UInt8] {
    let file: File = try File(reading: path)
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
      discard(temporary)
      throw error
    }
  }

  /// Makes an independent, writable copy: a reflink where the file system has them.
  package static func copy(_ path: FilePath, to destination: FilePath) throws {
    let source: File = try File(reading: path)
    let copy: File = try File(creating: destination)
    guard ioctl(copy.descriptor, cloneRequest, source.descriptor) != 0 else { return }
    do {
      while case let chunk = try source.read(upTo: 1 << 20), !chunk.isEmpty {
        try copy.write(chunk)
      }
    } catch {
      discard(destination)
      throw error
    }
  }

  package static func uniqueName() -> String {
    String(UInt64.random(in: (1 << 63)...UInt64.max), radix: 36)
  }

  private static func status(of path: FilePath) throws -> stat? {
    var status: stat = stat()
    let found: Bool = try attempt("read \(path)", tolerating: ENOENT) {
      path.withCString { lstat($0, &status) }
    }
    return found ? status : nil
  }

  @discardableResult
  private static func attempt(
    _ action: @autoclosure () -> String, tolerating code: Int32, _ call: () -> Int32
  ) throws -> Bool {
    guard call() != 0 else { return true }
    let failure: Int32 = errno
    guard failure == code else { throw SystemError(action(), code: failure) }
    return false
  }
}
