import Glibc
import Posix

/// A whole file, mapped read-only into memory.
package final class MappedFile: RandomAccessCollection {
  let bytes: UnsafeRawBufferPointer

  /// Nil for an empty file, which cannot be mapped.
  package init?(_ file: File) throws {
    let length = try file.size()
    guard length > 0 else { return nil }
    let start = mmap(nil, length, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file.descriptor, 0)
    guard start != MAP_FAILED else { throw SystemError(.read, "mmap", code: errno) }
    bytes = UnsafeRawBufferPointer(start: start, count: length)
  }

  deinit {
    munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count)
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { bytes.count }

  package subscript(index: Int) -> UInt8 {
    precondition(bytes.indices.contains(index), "the index is outside the file")
    return bytes[index]
  }

  /// Copies the first `count` bytes, or all if there are fewer. Faster than `Array(prefix(count))`.
  package func head(count: Int) -> [UInt8] { Array(bytes.prefix(count)) }
}
