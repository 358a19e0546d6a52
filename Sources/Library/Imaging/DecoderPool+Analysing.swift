import DecoderProtocol
import FoundationEssentials
import GalleryModel
import Likeness
import Posix
import Scheduling

extension DecoderPool {
  /// `image` gives the adjustments.
  package func miniature(of path: FilePath, as image: AdjustedImage? = nil, priority: Priority)
    async throws -> Miniature
  {
    let answer = try await ask(path, DecodeOrder(.miniature, as: image), priority: priority)
    guard let look = answer.report.look, look.aspectRatio > 0,
      answer.bytes.count == Miniature.byteCount,
      look.palette.swatches.count <= Palette.mostSwatches,
      look.palette.swatches.allSatisfy({ $0.color >> 24 == 0 })
    else { throw DecodeError.crashed }
    return Miniature(rgb: answer.bytes, look: look)
  }

  /// Whether a file is a near copy of another picture.
  package func compare(_ path: FilePath, with other: Miniature, priority: Priority) async throws
    -> Alignment.Verdict
  {
    let request = DecodeRequest.alignment(rgb: Data(other.rgb), aspectRatio: other.look.aspectRatio)
    guard let verdict = try await ask(path, DecodeOrder(request), priority: priority).report.verdict
    else {
      throw DecodeError.crashed
    }
    return verdict
  }

  /// The pool must be one of `salon-lettering`.
  package func lettering(in path: FilePath, priority: Priority) async throws -> String {
    let bytes = try await ask(path, DecodeOrder(.lettering), priority: priority).bytes
    return String(decoding: bytes.prefix(1 << 16), as: UTF8.self)
  }
}
