import CodecBridge
import DecoderProtocol
import GalleryModel
import PixelGeometry

/// What a handler knows of a file before it decodes any pixels.
package struct Header {
  /// Upright.
  package var size: PixelSize
  /// Nil if the colours are sRGB, or have a profile.
  package var tags: ColorTags?
  /// How long each frame shows, in milliseconds, as the file states it.
  var delays: [Int] = [0]
  var pageCount: Int = 1
  /// Whether it can be drawn larger than its size without blurring.
  var isScalable: Bool = false
  var caveat: PictureFacts.Caveat?
  var rawExtension: String?
  package var milliseconds: Int?
  package var quarterTurns: Int = 0
  /// Whether its samples need more than a cut to 8 bits and a profile.
  var hasUnusualSamples: Bool = false

  /// Throws if the size is over the limit.
  package init(size: PixelSize, tags: ColorTags? = nil) throws {
    try Self.check(size)
    guard size.width > 0, size.height > 0 else { throw CodecError.failed(message: nil) }
    self.size = size
    self.tags = tags
  }

  /// The header of a file that libvips has opened.
  init(of image: Image) throws {
    try self.init(size: image.orientation.turning(image.size))
    let profile = image.profile
    let isPlain = image.bandFormat == "uchar" || (image.bandFormat == "ushort" && profile.isEmpty)
    hasUnusualSamples = !isPlain || ColorTags(hdrProfile: profile) != nil
  }

  /// Recipe 1 knows only ICC profiles, and converts after cutting samples to 8 bits.
  var recipe: Int { tags != nil || hasUnusualSamples ? 2 : 1 }

  static func check(_ size: PixelSize) throws {
    guard size.area <= Double(Limits.pixels) else {
      throw DecodeError.tooManyPixels(width: size.width, height: size.height)
    }
  }
}
