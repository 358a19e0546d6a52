import CVips
import DecoderProtocol
import GalleryModel
import Texts

/// A codec's own words for why it gave up.
struct CodecError: Error, CustomStringConvertible {
  let description: String
  /// The file may be sound, but needs something that this system's codec lacks.
  private let isUnsupported: Bool

  init(_ description: String, isUnsupported: Bool = false) {
    self.description = description.trimmed.lowercasingFirstLetter.shortened(to: 160)
    self.isUnsupported =
      isUnsupported
      || ["unsupported", "not supported", "not found", "not configured"].contains {
        description.lowercased().contains($0)
      }
  }

  /// Takes the first line of libvips' error buffer, without the name of the operation.
  static func fromVips() -> CodecError {
    let line: Substring =
      String(cString: vips_error_buffer()).split(separator: "\n").first ?? "it cannot be read"
    vips_error_clear()
    if line.contains("bad seek") { return CodecError("it ends early") }
    return CodecError(String(line.firstRange(of: ": ").map { line[$0.upperBound...] } ?? line))
  }

  func refusal(of format: PictureFormat) -> DecodeError {
    isUnsupported
      ? .unsupported(format, detail: description) : .damaged(format, detail: description)
  }
}
