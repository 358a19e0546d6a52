import Glibc

/// An open descriptor, closed with the last reference. Every call blocks.
package final class File: Sendable {
  package let descriptor: Int32
  private let name: String

  package init(descriptor: Int32, name: String) {
    self.descriptor = descriptor
    self.name = name
  }

  package convenience init(reading path: FilePath) throws {
    try self.init(path, flags: O_RDONLY, mode: 0, action: "open")
  }

  /// Fails if the file exists.
  package convenience init(creating path: FilePath, mode: mode_t = 0o644) throws {
    try self.init(path, flags: O_RDWR | O_CREAT | O_EXCL, mode: mode, action: "create")
  }

  package convenience init(overwriting path: FilePath) throws {
    try self.init(path, flags: O_WRONLY | O_CREAT | O_TRUNC, mode: 0o644, action: "write")
  }

  private convenience init(_ path: FilePath, flags: Int32, mode: mode_t, action: String) throws {
    let descriptor: Int32 = try SystemError.check("\(action) \(path)") {
      path.withCString { open($0, flags | O_CLOEXEC, mode) }
    }
    self.init(descriptor: descriptor, name: path.description)
  }

  deinit {
    close(descriptor)
  }

  package func size() throws -> Int {
    var status: stat = stat()
    try SystemError.check("read \(name)") { fstat(descriptor, &status) }
    return status.st_size
  }

  /// Zero at the end.
  package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    try SystemError.check("read \(name)") {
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

  package func write(_ bytes: UnsafeRawBufferPointer) throws {
    var rest: UnsafeRawBufferPointer = bytes
    while !rest.isEmpty {
      let written: Int = try SystemError.check("write \(name)") {
        Glibc.write(descriptor, rest.baseAddress, rest.count)
      }
      rest = UnsafeRawBufferPointer(rebasing: rest[written...])
    }
  }

  package func write(_ bytes: [UInt8]) throws {
    try bytes.withUnsafeBytes(write)
  }

  /// Returns once the file, or a directory's entries, would survive a power cut.
  package func sync() throws {
    try SystemError.check("write \(name)") { fsync(descriptor) }
  }
}
