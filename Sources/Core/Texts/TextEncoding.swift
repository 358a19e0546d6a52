import FoundationEssentials

/// How a text was declared to be encoded. Nothing here looks at the text to guess.
package enum TextEncoding {
  case utf8, utf16LittleEndian, utf16BigEndian

  /// Text that is not valid in the encoding that it declares.
  package struct Mismatch: Error, Equatable {}

  /// The text as UTF-8, without its byte order mark. A mark overrides `declared`, and with neither
  /// the result is nil. UTF-8 is not validated, because file names can be any bytes.
  package static func utf8(from bytes: [UInt8], declared: TextEncoding? = nil) throws -> [UInt8]? {
    let marks: [(bytes: [UInt8], encoding: TextEncoding)] = [
      ([0xEF, 0xBB, 0xBF], .utf8), ([0xFF, 0xFE], .utf16LittleEndian),
      ([0xFE, 0xFF], .utf16BigEndian),
    ]
    let mark = marks.first { bytes.starts(with: $0.bytes) }
    guard let encoding = mark?.encoding ?? declared else { return nil }
    let body = Array(bytes.dropFirst(mark?.bytes.count ?? 0))
    if encoding == .utf8 { return body }
    let text = String(
      bytes: body, encoding: encoding == .utf16BigEndian ? .utf16BigEndian : .utf16LittleEndian)
    guard let text else { throw Mismatch() }
    return Array(text.utf8)
  }
}
