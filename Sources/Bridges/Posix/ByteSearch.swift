import CLinux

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
