/// Percent-encoding of bytes, as lenient as the URLs and file URIs that programs really send. GLib's
/// `g_uri_unescape_string` returns NULL for `100%.png`, and `Posix`, which encodes paths, links no GLib.
package enum PercentEncoding {
  /// Escapes every byte but ASCII letters, digits and those in `keeping`.
  package static func encode(_ bytes: some Sequence<UInt8>, keeping: String) -> String {
    var encoded = ""
    for byte in bytes {
      let character = Character(Unicode.Scalar(byte))
      if byte < 0x80, character.isLetter || character.isNumber || keeping.utf8.contains(byte) {
        encoded.append(character)
      } else {
        encoded += (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
      }
    }
    return encoded
  }

  /// Decodes once. A `%` that starts no escape stays, and so does `+`.
  package static func decode(_ encoded: some Sequence<UInt8>) -> [UInt8] {
    let bytes: [UInt8] = Array(encoded)
    var decoded: [UInt8] = []
    var index = 0
    while index < bytes.count {
      if bytes[index] == UInt8(ascii: "%"), index + 2 < bytes.count,
        let high = digit(bytes[index + 1]), let low = digit(bytes[index + 2])
      {
        decoded.append(high << 4 | low)
        index += 3
      } else {
        decoded.append(bytes[index])
        index += 1
      }
    }
    return decoded
  }

  package static func decodeText(_ encoded: some StringProtocol) -> String {
    String(decoding: decode(encoded.utf8), as: UTF8.self)
  }

  private static func digit(_ byte: UInt8) -> UInt8? {
    Character(Unicode.Scalar(byte)).hexDigitValue.map(UInt8.init)
  }
}
