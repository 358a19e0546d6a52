import CGio
import Texts

enum DataURI {
  /// The stated type is ignored, since the bytes tell the format.
  static func content(of uri: [UInt8]) -> [UInt8]? {
    guard let comma = uri.firstIndex(of: UInt8(ascii: ",")) else { return nil }
    let header = String(decoding: uri[..<comma], as: UTF8.self).trimmed.lowercased()
    let body: [UInt8] = PercentEncoding.decode(uri[(comma + 1)...])
    guard header.hasSuffix("base64") else { return body }

    // GLib passes over white space, but knows neither the URL alphabet nor missing padding.
    var digits: [CChar] = body.compactMap { byte in
      switch Unicode.Scalar(byte) {
      case "-": CChar(UInt8(ascii: "+"))
      case "_": CChar(UInt8(ascii: "/"))
      case "A"..."Z", "a"..."z", "0"..."9", "+", "/": CChar(byte)
      default: nil
      }
    }
    if digits.count % 4 == 1 { digits.removeLast() }
    while digits.count % 4 != 0 { digits.append(CChar(UInt8(ascii: "="))) }
    var length: gsize = 0
    let decoded: UnsafeMutablePointer<UInt8>? = g_base64_decode(digits + [0], &length)
    defer { g_free(decoded) }
    return Array(UnsafeBufferPointer(start: decoded, count: Int(length)))
  }
}
