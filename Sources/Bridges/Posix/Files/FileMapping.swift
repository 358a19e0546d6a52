import Glibc

/// A whole file, mapped read-only into memory. Reading beyond the end of a file that has been cut
/// short since ends the process.
package final class FileMapping: @unchecked Sendable {
  package let bytes: UnsafeRawBufferPointer

  /// Nil for an empty file, which cannot be mapped.
  package init?(_ file: File) throws {
    let length = try file.size()
    guard length > 0 else { return nil }
    let start = mmap(nil, length, PROT_READ, MAP_PRIVATE, file.descriptor, 0)
    guard start != MAP_FAILED else { throw SystemError(.read, "mmap", code: errno) }
    bytes = UnsafeRawBufferPointer(start: start, count: length)
  }

  deinit {
    munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count)
  }

  package var count: Int { bytes.count }

  /// Stops a part from counting as this process's memory. It is read from the file again when it is needed.
  package func release(_ range: Range<Int>) {
    let start = range.lowerBound - range.lowerBound % Int(getpagesize())
    madvise(
      UnsafeMutableRawPointer(mutating: bytes.baseAddress)?.advanced(by: start),
      range.upperBound - start, MADV_DONTNEED)
  }

  /// Lends the file as numbers in this machine's byte order.
  package func read<Number: BitwiseCopyable, Value>(
    as type: Number.Type, _ body: (Span<Number>) throws -> Value
  ) rethrows -> Value {
    let numbers = bytes.bindMemory(to: type)
    return try withExtendedLifetime(self) { try body(numbers.span) }
  }
}
