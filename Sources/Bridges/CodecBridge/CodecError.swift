import CVips
import Texts

/// Why a codec gave up, with its own words if it had any.
package enum CodecError: Error {
  /// The file may be sound, but needs something that this system's codec lacks.
  case unsupported(message: String)
  /// The codec lacks a plugin, which is in the Debian package of this name.
  case missingPackage(String)
  case outOfMemory
  case failed(message: String?)

  /// Takes the first line of libvips' error buffer, without the name of the operation.
  static func takeVipsMessage() -> String? {
    defer { vips_error_clear() }
    guard let line = String(cString: vips_error_buffer()).split(separator: "\n").first else {
      return nil
    }
    return (line.firstRange(of: ": ").map { line[$0.upperBound...] } ?? line).trimmed
  }

  /// libvips has no error codes, and drops those of the codecs that it calls, so only its text tells
  /// a limit or an unsupported feature from damage. The text is English, since a decoder never sets
  /// a locale.
  static func fromVips() -> CodecError {
    guard let message = takeVipsMessage() else { return .failed(message: nil) }
    func says(_ signs: String...) -> Bool { signs.contains { message.lowercased().contains($0) } }
    if says("out of memory", "insufficient memory", "no space for", "cannot allocate") {
      return .outOfMemory
    }
    let isUnsupported = says(
      "unsupported", "not supported", "not configured", "not implemented", "limit", "too large",
      "too many", "too big")
    return isUnsupported ? .unsupported(message: message) : .failed(message: message)
  }
}
