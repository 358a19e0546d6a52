import CVips
import Texts

/// Why a codec gave up, with its own words if it had any.
package enum CodecError: Error {
  /// The file may be sound, but needs something that this system's codec lacks.
  case unsupported(message: String)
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
  /// an unsupported feature from damage. The text is English, since a decoder never sets a locale.
  static func fromVips() -> CodecError {
    guard let message = takeVipsMessage() else { return .failed(message: nil) }
    let signs = ["unsupported", "not supported", "not configured"]
    return signs.contains(where: { message.lowercased().contains($0) })
      ? .unsupported(message: message) : .failed(message: message)
  }
}
