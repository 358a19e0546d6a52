import Glibc

/// A number in a file, which concurrent processes can update without losing each other's changes.
package struct SharedCounter: Sendable {
  private let path: FilePath

  package init(at path: FilePath) {
    self.path = path
  }

  /// Changes the number and returns the new one. `change` gets nil if the file is new or empty. The
  /// call blocks, and does not sync the file.
  @discardableResult
  package func update(_ change: (Int?) -> Int) throws -> Int {
    let descriptor = try SystemError.check(.open, path) {
      path.withCString { open($0, O_RDWR | O_CREAT | O_CLOEXEC, Permissions.owner.fileMode) }
    }
    let file = File(descriptor: descriptor, name: path.description)
    defer { withExtendedLifetime(file) {} }
    _ = try file.lock(isExclusive: true, waits: true)
    let size = MemoryLayout<Int>.size
    var number = 0
    let count = try SystemError.check(.read, path) { pread(descriptor, &number, size, 0) }
    number = change(count == size ? number : nil)
    try SystemError.check(.write, path) { pwrite(descriptor, &number, size, 0) }
    return number
  }
}
