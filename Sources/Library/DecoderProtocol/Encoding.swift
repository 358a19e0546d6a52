import GalleryModel

/// How a picture is made into a new file, upright and in 8-bit sRGB.
package struct Encoding: Codable, Sendable {
  /// Whether a JPEG that already looks right is given as it is, with no loss and no decoding.
  package enum Reuse: Codable, Sendable {
    case never
    case withoutMetadata
    /// Byte for byte, unless it says anything of where it was taken, or by whose camera, or has a description.
    case withHarmlessMetadata
  }

  /// JPEG, PNG or WebP, or GIF for an animation.
  package var format: PictureFormat
  /// The longer side in pixels, or nil for the full size. Only a drawing is ever enlarged.
  package var longEdge: Int?
  /// From 1 to 100. Nil loses as little as the format can.
  package var quality: Int?
  /// Whether any size from 92% to twice `longEdge` will do, which can save a resampling.
  package var isRough: Bool = false
  /// Whether a GIF or a WebP gets every frame of an animation.
  package var keepsMotion: Bool = true
  /// What shows through in a JPEG, as `0xRRGGBB`.
  package var background: UInt32 = 0xFFFFFF
  /// Plain text for the lower corner.
  package var watermark: String = ""
  package var reuse: Reuse = .never

  package init(_ format: PictureFormat, longEdge: Int? = nil, quality: Int? = nil) {
    self.format = format
    self.longEdge = longEdge
    self.quality = quality
  }
}
