import CLinux
import Dispatch
import Glibc
import Localization

/// An open descriptor, closed with the last reference. Every call blocks.
package final class File: Sendable {
  /// An ID that is equal for every path to one file, and differs for a file that has replaced it.
  package struct Identity: Equatable, Sendable {
    package let device: dev_t
    package let inode: ino_t
  }

  /// What is compared to tell whether a file has been written or replaced.
  package struct Version: Equatable, Sendable {
    package let identity: Identity
    package let size: Int
    /// Since 1970.
    package let modified: Duration

    init(_ status: stat) {
      identity = Identity(device: status.st_dev, inode: status.st_ino)
      size = status.st_size
      modified = .seconds(status.st_mtim.tv_sec) + .nanoseconds(status.st_mtim.tv_nsec)
    }
  }

  package let descriptor: Int32
  private let name: String

  package init(descriptor: Int32, name: String) {
    self.descriptor = descriptor
    self.name = name
  }

  package convenience init(reading path: FilePath) throws {
    try self.init(path, flags: O_RDONLY, mode: 0, operation: .open)
  }

  /// It can be neither read nor written, and only names the file to another process.
  package convenience init(naming path: FilePath) throws {
    try self.init(path, flags: SALON_OPEN_PATH_ONLY, mode: 0, operation: .open)
  }

  /// Fails if the file exists.
  package convenience init(
    creating path: FilePath, permissions: Permissions = .owner, isReadOnly: Bool = false
  ) throws {
    try self.init(
      path, flags: O_RDWR | O_CREAT | O_EXCL,
      mode: permissions.fileMode & (isReadOnly ? 0o444 : 0o777),
      operation: .create)
  }

  package convenience init(overwriting path: FilePath) throws {
    try self.init(
      path, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: Permissions.owner.fileMode,
      operation: .write)
  }

  /// Opens a file for reading and writing, and makes it if there is none.
  package convenience init(updating path: FilePath) throws {
    try self.init(
      path, flags: O_RDWR | O_CREAT, mode: Permissions.owner.fileMode, operation: .write)
  }

  private convenience init(
    _ path: FilePath, flags: Int32, mode: mode_t, operation: SystemError.Operation
  ) throws {
    let descriptor: Int32 = try SystemError.check(operation, path) {
      path.withCString { open($0, flags | O_CLOEXEC, mode) }
    }
    self.init(descriptor: descriptor, name: path.description)
  }

  deinit {
    close(descriptor)
  }

  package func size() throws -> Int { try version().size }

  package func version() throws -> Version {
    var status = stat()
    try SystemError.check(.read, name) { fstat(descriptor, &status) }
    return Version(status)
  }

  /// Takes an advisory lock, which ends with the descriptor or the process. False if another holds it.
  package func lock(isExclusive: Bool, waits: Bool = false) throws -> Bool {
    try SystemError.attempt(.lock, name, tolerating: EWOULDBLOCK) {
      flock(descriptor, (isExclusive ? LOCK_EX : LOCK_SH) | (waits ? 0 : LOCK_NB))
    }
  }

  /// Shares another file's blocks, copy on write. False where the file system cannot.
  package func clone(_ source: File) -> Bool {
    ioctl(descriptor, SALON_CLONE_FILE, source.descriptor) == 0
  }

  /// Fills the start of `buffer`, and returns the count: zero at the end.
  package func read(into buffer: inout [UInt8]) throws -> Int {
    try buffer.withUnsafeMutableBytes { try read(into: $0) }
  }

  func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    try SystemError.check(.read, name) {
      Glibc.read(descriptor, buffer.baseAddress, buffer.count)
    }
  }

  /// Fewer than `count` bytes only at the end.
  package func read(upTo count: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      while filled < count {
        let got: Int = try read(
          into: UnsafeMutableRawBufferPointer(
            rebasing: UnsafeMutableRawBufferPointer(buffer)[filled..<count]))
        if got == 0 { break }
        filled += got
      }
    }
  }

  func write(_ bytes: UnsafeRawBufferPointer) throws {
    var rest: UnsafeRawBufferPointer = bytes
    while !rest.isEmpty {
      let written: Int = try SystemError.check(.write, name) {
        Glibc.write(descriptor, rest.baseAddress, rest.count)
      }
      rest = UnsafeRawBufferPointer(rebasing: rest[written...])
    }
  }

  package func write(_ bytes: ArraySlice<UInt8>) throws {
    try bytes.withUnsafeBytes(write)
  }

  package func write(_ bytes: [UInt8]) throws {
    try bytes.withUnsafeBytes(write)
  }

  /// Moves the place where the next read or write starts.
  package func seek(to offset: Int) throws {
    try SystemError.check(.read, name) { lseek(descriptor, offset, SEEK_SET) }
  }

  /// Empties the file, and writes it anew.
  package func replaceContents(with bytes: [UInt8]) throws {
    try truncate(to: 0)
    try write(bytes)
  }

  /// Cuts the file short. The next write starts at its new end.
  package func truncate(to length: Int) throws {
    try SystemError.check(.write, name) { ftruncate(descriptor, length) }
    try seek(to: length)
  }

  /// Makes the file take this much of the disk.
  package func allocate(_ byteCount: Int) throws {
    let code = posix_fallocate(descriptor, 0, byteCount)
    guard code == 0 else { throw SystemError(.write, name, code: code) }
  }

  /// Sends the file on its way to the disk, so that `sync` has less to wait for. That reports any failure.
  package func startWriting() {
    sync_file_range(descriptor, 0, 0, SALON_START_WRITING)
  }

  /// Keeps sending the file to the disk while `work` writes it. One `sync` of hundreds of megabytes would hold up
  /// every other sync on that disk.
  package func writingSteadily(during work: () throws -> Void) rethrows {
    let timer = DispatchSource.makeTimerSource(queue: DispatchQueue(label: "salon.writing"))
    timer.setEventHandler { self.startWriting() }
    timer.schedule(deadline: .now() + .milliseconds(10), repeating: .milliseconds(10))
    timer.resume()
    defer { timer.cancel() }
    try work()
  }

  /// Lets a large file leave the page cache, so that a long import does not push everything else out.
  package func leaveCache() throws {
    if try size() > 1 << 20 { forgetCachedPages() }
  }

  /// Makes the next read of a file that has been synced come from the disk.
  package func forgetCachedPages() {
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED)
  }

  /// Returns once the file, or a directory's entries, would survive a power cut.
  package func sync() throws {
    // Some network file systems cannot sync a directory.
    try SystemError.attempt(.write, name, tolerating: EINVAL) { fsync(descriptor) }
  }
}

/// A copy of such a file may be half old and half new.
package struct FileChanged: Error, CustomStringConvertible {
  package init() {}

  package var description: String { tr("the file changed while it was being read") }
}
