import FoundationEssentials
import GalleryModel
import PixelGeometry

/// What a decoder process is asked to make of a file. Every result is upright and in sRGB.
package enum DecodeRequest: Codable, Sendable {
  /// Decodes the whole file, and makes a JPEG whose shorter side is at most `size`, or a PNG if the
  /// picture has transparency. Give `hasAlpha` once it is known, so that all sizes share one format.
  case thumbnail(size: Int, hasAlpha: Bool?)
  /// Like `thumbnail`, but a JPEG keeps the size that libjpeg's own scaling gives, from 92% to twice
  /// `size`. That saves a resampling, for a thumbnail that is scaled again before it is drawn.
  case roughThumbnail(size: Int, hasAlpha: Bool?)
  /// A `roughThumbnail`, and the metadata.
  case examine(size: Int)
  /// The metadata, and the facts that need no pixels. The average colour and `hasAlpha` are not set.
  case header
  /// The preview that a camera has put in the file, as a JPEG, or no bytes. It proves nothing about the rest.
  case embeddedPreview
  /// The file is an XMP sidecar, and the answer has only its metadata.
  case sidecar
  /// The first frame at full size, as a PNG.
  case png
  /// A new file for each encoding, from one decode. The largest comes first.
  case encoded([Encoding], MetadataPolicy)
  /// The original with other metadata.
  case rewritten(MetadataPolicy)
  /// RGBA rows with straight alpha, made smaller if need be to fit these bounds. `pixels` counts all
  /// the frames together.
  case frames(FrameChoice, width: Int, height: Int, pixels: Int)

  /// A `Miniature`'s pixels, with its look in the report.
  case miniature
  /// Whether the picture is a near copy of the one with this miniature. `Data` travels as base 64.
  case alignment(rgb: Data, aspectRatio: Float)
  /// The words that can be read in it, as UTF-8. Only `salon-lettering` answers it.
  case lettering
}

/// Which of a file's pictures a `frames` request is for.
package enum FrameChoice: Codable, Hashable, Sendable {
  /// Every frame of an animation, or the one of a still picture.
  case all
  /// One page, counted from 0. Page 0 of an animation or a video is the frame that its cell shows.
  case page(Int)
}

/// The message that asks for a decode. Sizes in the request are those of the adjusted picture.
package struct DecodeOrder: Codable, Sendable {
  package let request: DecodeRequest
  package let adjustments: Adjustments
  /// The size of the picture that the crop is measured in. A RAW file is decoded at another size when
  /// its preview has to stand in.
  package let knownSize: PixelSize?

  package init(_ request: DecodeRequest, as image: AdjustedImage? = nil) {
    self.request = request
    adjustments = image?.adjustments ?? .unchanged
    knownSize = image?.original.facts.size
  }
}
