/// What a decoder process is asked to make of a file. Every result is upright and in sRGB.
package enum DecodeRequest: Codable, Sendable {
  /// Decodes the whole file, and makes a JPEG whose shorter side is at most `size`, or a PNG if the
  /// picture has transparency. Give `hasAlpha` once it is known, so that all sizes share one format.
  case thumbnail(size: Int, hasAlpha: Bool?)
  /// Like `thumbnail`, but a JPEG keeps the size that libjpeg's own scaling gives, from 92% to twice
  /// `size`. That saves a resampling, for a thumbnail that is scaled again before it is drawn.
  case roughThumbnail(size: Int, hasAlpha: Bool?)
  /// The first frame at full size, as a PNG.
  case png
  /// Every frame as RGBA rows with straight alpha, made smaller if need be to fit these bounds.
  /// `pixels` counts all the frames together.
  case frames(width: Int, height: Int, pixels: Int)
}
