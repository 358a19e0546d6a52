import DecoderProtocol
import GalleryModel

/// A decoder's answer to a `DecodeRequest` for a picture.
package struct Decoded: Sendable {
  package var facts: PictureFacts
  /// Set only for a `frames` request.
  package let layout: FrameLayout?
  /// Empty unless it was asked for.
  package let metadata: Metadata
  /// The extension that the file would usually have.
  package let fileExtension: String
  package let bytes: [UInt8]

  /// A hostile file may have taken over the decoder, so nothing in its report is taken on trust.
  init(_ report: DecodeReport, bytes: [UInt8]) throws {
    guard let facts = report.facts, facts.format.isKnown,
      [facts.width, facts.height, facts.frameCount, facts.pageCount, facts.recipe].allSatisfy(
        (1...Limits.pixels).contains),
      (0..<4).contains(facts.quarterTurns), facts.milliseconds ?? 0 >= 0
    else { throw DecodeError.crashed }
    self.facts = facts
    self.bytes = bytes
    layout = report.layout
    metadata = report.metadata.tidied
    fileExtension =
      facts.format.fileExtensions.first { $0 == report.rawExtension } ?? facts.format.fileExtension
    self.facts.takenAt = metadata.taken
  }
}
