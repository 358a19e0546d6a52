import CLinux
import Glibc

extension [UInt8] {
  /// Where `part` first starts within `range`. It uses `memmem`, which compares many bytes at a time.
  package func offsetOfFirst(_ part: [UInt8], in range: Range<Int>) -> Int? {
    withUnsafeBytes { bytes in
      guard let start = bytes.baseAddress else { return nil }
      precondition(range.lowerBound >= 0 && range.upperBound <= bytes.count)
      let found = memmem(start + range.lowerBound, range.count, part, part.count)
      return found.map { UnsafeRawPointer($0) - start }
    }
  }
}

extension [UInt8] {
  /// Whether the bytes in one range sort before those in another. It uses `memcmp`, for the same reason.
  package func precedes(_ one: Range<Int>, _ other: Range<Int>) -> Bool {
    withUnsafeBytes { bytes in
      guard let start = bytes.baseAddress else { return false }
      precondition(Swift.min(one.lowerBound, other.lowerBound) >= 0)
      precondition(Swift.max(one.upperBound, other.upperBound) <= bytes.count)
      let order = memcmp(
        start + one.lowerBound, start + other.lowerBound, Swift.min(one.count, other.count))
      return order == 0 ? one.count < other.count : order < 0
    }
  }
}
