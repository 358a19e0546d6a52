import CGio

package enum Base64 {
  /// Takes the standard alphabet with padding, and passes over any other character.
  package static func decode(_ digits: [UInt8]) -> [UInt8] {
    var length: gsize = 0
    let decoded = g_base64_decode(digits.map(CChar.init(truncatingIfNeeded:)) + [0], &length)
    defer { g_free(decoded) }
    return Array(UnsafeBufferPointer(start: decoded, count: Int(length)))
  }
}
