import GalleryModel

/// What a decoder process is asked to make of a file. Every result is upright and in sRGB.
package enum DecodeRequest: Codable, Sendable {
  /// Proves the file whole, and makes a JPEG, or a PNG if it is see-through, whose shorter side is
  /// at most `size`. `hasAlpha` is given once it is known, so that all sizes agree on the format.
  case thumbnail(size: Int, hasAlpha: Bool?)
  /// The same for the cache, where the size need only be about right: a JPEG keeps the size that its
  /// own scaling gives, from 92% to twice `size`, which saves resampling it twice.
  case roughThumbnail(size: Int, hasAlpha: Bool?)
  /// The first frame at full size, as a PNG.
  case png
  /// Every frame as RGBA rows with straight alpha, made smaller if need be to fit these bounds.
  /// `pixels` counts all the frames together.
  case frames(width: Int, height: Int, pixels: Int)
}

/// The shape of the answer to a `frames` request.
package struct FrameLayout: Codable, Equatable, Sendable {
  package let width: Int
  package let height: Int
  /// In milliseconds, one for each frame.
  package let delays: [Int]

  package init(width: Int, height: Int, delays: [Int]) {
    self.width = width
    self.height = height
    self.delays = delays
  }
}

/// The answer to a request. The picture's bytes follow it in a frame of their own.
package enum DecodeReply: Codable, Sendable {
  case decoded(PictureFacts, FrameLayout?)
  case refused(DecodeError)
}
