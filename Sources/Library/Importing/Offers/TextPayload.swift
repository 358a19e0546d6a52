import Texts

/// Text as programs really send it: UTF-8 or UTF-16, with or without a byte order mark or a
/// closing NUL. Bytes that are not UTF-8 are kept, because a file's name can be made of them.
package struct TextPayload {
  package let bytes: [UInt8]

  package init(_ raw: [UInt8]) {
    var bytes: [UInt8] = raw
    if let isBigEndian = Self.utf16Order(of: raw) {
      let units: some Sequence<UInt16> = stride(from: 0, to: raw.count - 1, by: 2).lazy.map {
        UInt16(raw[isBigEndian ? $0 : $0 + 1]) << 8 | UInt16(raw[isBigEndian ? $0 + 1 : $0])
      }
      bytes = []
      _ = transcode(units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: false) {
        bytes.append($0)
      }
    }
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { bytes.removeFirst(3) }
    while bytes.last == 0 { bytes.removeLast() }
    self.bytes = bytes
  }

  package var string: String { String(decoding: bytes, as: UTF8.self) }

  /// The lines without the white space around them. It stops reading after `limit` lines.
  package func lines(limit: Int, keepingBlank: Bool = false) -> [[UInt8]] {
    var lines: [[UInt8]] = []
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty, lines.count < limit {
      let whole: ArraySlice<UInt8> = rest.prefix { $0 != 0x0A && $0 != 0x0D && $0 != 0 }
      rest = rest[whole.endIndex...]
      rest = rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
      let line: ArraySlice<UInt8> = Self.trimmed(whole)
      if keepingBlank || !line.isEmpty { lines.append(Array(line)) }
    }
    return lines
  }

  /// Takes off the quotes or angle brackets that people and programs put around an address.
  /// Empty if there are none.
  package static func unwrapped(_ line: [UInt8]) -> [UInt8] {
    let ends: [UInt8] = Array(line.prefix(1) + line.dropFirst().suffix(1))
    let isWrapped: Bool = ["\"\"", "''", "<>"].contains { $0.utf8.elementsEqual(ends) }
    return isWrapped ? Array(line.dropFirst().dropLast()) : []
  }

  private static func trimmed(_ whole: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    // A space, a tab, a no-break space, a zero-width space, and the mark of a file that was joined on.
    let blanks: [[UInt8]] = [
      [0x20], [0x09], [0xC2, 0xA0], [0xE2, 0x80, 0x8B], [0xEF, 0xBB, 0xBF],
    ]
    var line: ArraySlice<UInt8> = whole
    while let blank = blanks.first(where: line.starts(with:)) { line.removeFirst(blank.count) }
    while let blank = blanks.first(where: { line.suffix($0.count).elementsEqual($0) }) {
      line.removeLast(blank.count)
    }
    return line
  }

  /// Whether it is big-endian, or nil if it is not UTF-16. Without a mark it is told by its zeros:
  /// addresses, markup and file extensions are ASCII, and UTF-8 has zeros only between or after lines.
  private static func utf16Order(of raw: [UInt8]) -> Bool? {
    if raw.starts(with: [0xFF, 0xFE]) { return false }
    if raw.starts(with: [0xFE, 0xFF]) { return true }
    let head: ArraySlice<UInt8> = raw.prefix(1024)
    for index in head.indices.dropLast(3) where head[index] != 0 && head[index + 2] != 0 {
      // Two ASCII characters in a row: their zeros lie on the odd bytes in little-endian order.
      if head[index + 1] == 0, index % 2 == 1 ? head[index - 1] == 0 : head[index + 3] == 0 {
        return index % 2 == 1
      }
    }
    return nil
  }
}
