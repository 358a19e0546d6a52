import Texts

/// A value of the commands' JSON, where nil is null.
///
/// `JSONEncoder` is not used: it takes most of a long listing's time, and leaves the controls that a terminal obeys.
enum JSONValue {
  /// They are written in this order.
  typealias Fields = [(name: String, value: JSONValue)]

  case text(String?)
  case number(Int?)
  case seconds(Double?)
  case texts([String])
  case truth(Bool)
  case object(Fields?)

  private static let shortEscapes: [Unicode.Scalar: String] = [
    "\"": "\\\"", "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\u{8}": "\\b",
    "\u{C}": "\\f",
  ]

  func write(to bytes: inout [UInt8]) {
    switch self {
    case .text(let text?): Self.write(text, to: &bytes)
    case .number(let number?): bytes += String(number).utf8
    case .seconds(let seconds?):
      bytes += (Int(exactly: seconds)?.description ?? seconds.description).utf8
    case .truth(let truth): bytes += String(truth).utf8
    case .texts(let texts):
      bytes.append(UInt8(ascii: "["))
      for (index, text) in texts.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        Self.write(text, to: &bytes)
      }
      bytes.append(UInt8(ascii: "]"))
    case .object(let fields?):
      bytes.append(UInt8(ascii: "{"))
      for (index, field) in fields.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        Self.write(field.name, to: &bytes)
        bytes.append(UInt8(ascii: ":"))
        field.value.write(to: &bytes)
      }
      bytes.append(UInt8(ascii: "}"))
    case .text(nil), .number(nil), .seconds(nil), .object(nil): bytes += "null".utf8
    }
  }

  private static func write(_ given: String, to bytes: inout [UInt8]) {
    var text = given
    bytes.append(UInt8(ascii: "\""))
    let isPlain = text.withUTF8 { $0.allSatisfy(isPlain(byte:)) }
    if !isPlain { text = text.unicodeScalars.map(escaped).joined() }
    text.withUTF8 { bytes += $0 }
    bytes.append(UInt8(ascii: "\""))
  }

  private static func isPlain(byte: UInt8) -> Bool {
    (0x20..<0x7F).contains(byte) && byte != UInt8(ascii: "\"") && byte != UInt8(ascii: "\\")
  }

  private static func escaped(_ scalar: Unicode.Scalar) -> String {
    guard scalar.isUnsafeInALine || scalar == "\"" || scalar == "\\" else { return String(scalar) }
    return shortEscapes[scalar]
      ?? scalar.utf16.map { "\\u" + String(0x10000 + Int($0), radix: 16).dropFirst() }.joined()
  }
}
