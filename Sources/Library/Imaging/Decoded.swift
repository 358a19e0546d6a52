import DecoderProtocol
import GalleryModel

/// A decoder's answer to a `DecodeRequest`.
package struct Decoded: Sendable {
  package let facts: PictureFacts
  /// Set only for a `frames` request.
  package let layout: FrameLayout?
  package let bytes: [UInt8]
}
