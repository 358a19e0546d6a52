import GalleryModel

/// The pixels of a picture's frames, which all have one size.
package struct Frames: Sendable {
  /// Those of the page that was decoded.
  package let facts: PictureFacts
  package let width: Int
  package let height: Int
  /// How long each frame shows, in milliseconds.
  package let delays: [Int]
  /// Rows with straight alpha, one frame after another.
  package let rgba: [UInt8]
}
