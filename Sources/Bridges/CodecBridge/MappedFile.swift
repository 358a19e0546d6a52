import CLinux
import Glibc
import Posix

/// A whole file, mapped read-only into memory, or a copy of a file that lay inside another.
package final class MappedFile: RandomAccessCollection {
  package let bytes: UnsafeRawBufferPointer
  /// Nil for a copy.
  private let mapping: FileMapping?

  /// Nil for an empty file, which cannot be mapped.
  package init?(_ file: File) throws {
    guard let mapping = try FileMapping(file) else { return nil }
    self.mapping = mapping
    bytes = mapping.bytes
  }

  package init(copying source: [UInt8]) {
    let copy = UnsafeMutableRawBufferPointer.allocate(byteCount: source.count, alignment: 16)
    source.withUnsafeBytes(copy.copyMemory)
    bytes = UnsafeRawBufferPointer(copy)
    mapping = nil
  }

  deinit {
    if mapping == nil { bytes.deallocate() }
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { bytes.count }

  package subscript(index: Int) -> UInt8 {
    precondition(bytes.indices.contains(index), "the index is outside the file")
    return bytes[index]
  }

  /// Copies `count` bytes, or those that there are.
  package func copy(at offset: Int, count: Int) -> [UInt8] {
    guard count > 0, bytes.indices.contains(offset) else { return [] }
    return Array(UnsafeRawBufferPointer(rebasing: bytes[offset...].prefix(count)))
  }

  /// Where `text` first lies between `start` and `end`.
  package func offset(of text: String, from start: Int = 0, to end: Int = .max) -> Int? {
    let end = Swift.min(end, count)
    guard let base = bytes.baseAddress, start >= 0, start < end else { return nil }
    return memmem(base + start, end - start, text, text.utf8.count).map {
      UnsafeRawPointer($0) - base
    }
  }

  /// Where a byte first is, at or after `start`.
  package func offset(ofByte byte: UInt8, from start: Int) -> Int? {
    guard let base = bytes.baseAddress, bytes.indices.contains(start) else { return nil }
    return memchr(base + start, Int32(byte), count - start).map { UnsafeRawPointer($0) - base }
  }

  /// Every place in a range at which `text` starts.
  package func offsets(of text: String, in range: Range<Int>) -> [Int] {
    let next = { self.offset(of: text, from: $0, to: range.upperBound) }
    return next(range.lowerBound).map { Array(sequence(first: $0) { next($0 + 1) }) } ?? []
  }
}
