import GLibBridge
import Texts

enum DataURI {
  /// The bytes of a `data:` URI, or nil if it has no comma. The stated media type is ignored, since
  /// the bytes tell the format.
  static func content(of uri: [UInt8]) -> [UInt8]? {
    guard let comma = uri.firstIndex(of: UInt8(ascii: ",")) else { return nil }
    let header = String(decoding: uri[..<comma], as: UTF8.self).trimmed.lowercased()
    let body = PercentEncoding.decode(uri[(comma + 1)...])
    guard header.hasSuffix("base64") else { return body }

    // GLib knows neither the URL-safe alphabet nor missing padding.
    var digits: [UInt8] = body.compactMap { byte in
      switch Unicode.Scalar(byte) {
      case "-": UInt8(ascii: "+")
      case "_": UInt8(ascii: "/")
      case "A"..."Z", "a"..."z", "0"..."9", "+", "/": byte
      default: nil
      }
    }
    if digits.count % 4 == 1 { digits.removeLast() }
    while digits.count % 4 != 0 { digits.append(UInt8(ascii: "=")) }
    return Base64.decode(digits)
  }
}
