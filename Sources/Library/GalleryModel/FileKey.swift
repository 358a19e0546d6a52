/// The first 64 bits of an original's hash, by which the index of pictures' contents knows it.
package struct FileKey: Hashable, Sendable {
  private static let digitCount: Int = 16

  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }

  package init(sha256: String) {
    rawValue = Int64(bitPattern: UInt64(sha256.prefix(Self.digitCount), radix: 16) ?? 0)
  }

  /// How the hash begins, in hexadecimal.
  package var digits: String {
    let digits = String(UInt64(bitPattern: rawValue), radix: 16)
    return String(repeating: "0", count: Self.digitCount - digits.count) + digits
  }
}

extension Original {
  package var key: FileKey { FileKey(sha256: sha256) }

  /// Whether it has more pixels than another, or as many and more bytes.
  package func isLarger(than other: Original) -> Bool {
    (facts.size.area, byteCount) > (other.facts.size.area, other.byteCount)
  }
}
