import GalleryModel
import Likeness
import PixelGeometry

/// The answer to a request. After `decoded`, the picture's bytes follow in a frame of their own.
package enum DecodeReply: Codable, Sendable {
  case decoded(DecodeReport)
  case refused(DecodeError)
}

/// What a decoder found in a file.
package struct DecodeReport: Codable, Sendable {
  /// Nil for a sidecar, and for the requests that analyse a picture.
  package var facts: PictureFacts?
  /// Set only for a `frames` request.
  package var layout: FrameLayout?
  /// Empty unless it was asked for.
  package var metadata: Metadata = Metadata()
  /// For a RAW file, the extension that its camera would give it.
  package var rawExtension: String?
  /// The files whose bytes follow each other, for an `encoded` request.
  package var files: [FileExtent] = []
  /// Set only for a `rewritten` request.
  package var rewrite: Rewrite?
  /// The labels as an XMP file, if the picture's file could not take them.
  package var sidecar: String?

  /// Set only for a `miniature` request.
  package var look: Miniature.Look?
  /// Set only for an `alignment` request.
  package var verdict: Alignment.Verdict?

  package init() {}
}

/// The size of an encoded file.
package struct FileExtent: Codable, Sendable {
  package let size: PixelSize
  package let byteCount: Int

  package init(size: PixelSize, byteCount: Int) {
    self.size = size
    self.byteCount = byteCount
  }
}
