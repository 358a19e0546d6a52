import CodecBridge

/// Reading a file's structure. No offset is out of bounds: bytes past the end are left out.
extension MappedFile {
  /// Larger than any file, and small enough that sums of a few cannot overflow.
  private static let largestNumber: Int = 1 << 48

  func bigEndian(_ offset: Int, _ size: Int) -> Int {
    range(offset, size).reduce(0) { Swift.min($0 << 8 | Int(self[$1]), Self.largestNumber) }
  }

  func littleEndian(_ offset: Int, _ size: Int) -> Int {
    range(offset, size).reversed().reduce(0) {
      Swift.min($0 << 8 | Int(self[$1]), Self.largestNumber)
    }
  }

  /// The four letters that name a box or a chunk.
  func fourLetters(at offset: Int) -> String {
    String(decoding: copy(at: offset, count: 4), as: UTF8.self)
  }

  /// Where an element of a Matroska file ends. The first set bit of its length tells how many bytes that has. Nil if the rest are all set.
  func endOfElement(withLengthAt offset: Int) -> Int? {
    let bytes = copy(at: offset, count: 8)
    guard let first = bytes.first, first != 0 else { return nil }
    let size = first.leadingZeroBitCount + 1
    let mask = 1 << (7 * size) - 1
    let length = bytes.prefix(size).reduce(0) { $0 << 8 | Int($1) } & mask
    return length == mask ? nil : offset + size + length
  }

  private func range(_ offset: Int, _ size: Int) -> Range<Int> {
    (offset..<offset + size).clamped(to: indices)
  }
}

extension [UInt8] {
  init(littleEndian number: Int, size: Int = 4) {
    self = Self(bigEndian: number, size: size).reversed()
  }

  init(bigEndian number: Int, size: Int = 4) {
    self = (0..<size).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
  }
}
