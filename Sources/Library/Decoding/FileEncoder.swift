import CodecBridge
import GalleryModel
import PixelGeometry

/// Writes an adjusted picture at its full size, in 8-bit sRGB and without metadata.
enum FileEncoder {
  private static let jpegQuality: Int = 97

  static func encode(_ file: PictureFile, as format: PictureFormat) throws -> [UInt8] {
    switch format {
    case .gif:
      return try animation(of: file).encoded(by: "gifsave_buffer", ["dither": "0", "effort": "3"])
    case .webp:
      return try animation(of: file).encoded(
        by: "webpsave_buffer", ["lossless": "true", "effort": "1"])
    case .jpeg:
      let image = try file.decode(scale: 1)
      let opaque = image.bands == 3 ? image : try image.applying("flatten", ["background": "255"])
      return try JPEGCodec.encode(opaque, quality: jpegQuality)
    default:
      return try file.decode(scale: 1).encoded(
        by: "pngsave_buffer", ["strip": "true", "compression": "3"])
    }
  }

  /// The frames one below another, as libvips holds an animation.
  private static func animation(of file: PictureFile) throws -> Image {
    var pixels: [UInt8] = []
    try file.forEachFrame(scale: 1) { pixels += try $0.rgbaPixels() }
    let size = PixelSize(width: file.size.width, height: pixels.count / (4 * file.size.width))
    let strip = try Image(pixels: pixels, size: size, bands: 4)
    strip.markAsAnimation(frameHeight: file.size.height, delays: file.frameDelays)
    return strip
  }
}
