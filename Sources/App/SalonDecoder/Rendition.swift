import CodecBridge
import DecoderProtocol
import GalleryModel

/// The answer to one request.
struct Rendition {
  /// A thumbnail's longer side is at most this many times the requested size.
  private static let longestThumbnail: Double = 5
  private static let jpegQuality: Int = 90

  let facts: PictureFacts
  let bytes: [UInt8]
  private(set) var layout: FrameLayout?

  init(of file: PictureFile, for request: DecodeRequest) throws {
    do {
      switch request {
      case .thumbnail(let size, let knownAlpha), .roughThumbnail(let size, let knownAlpha):
        let scale = Self.thumbnailScale(of: file, size: size)
        var rough: Image?
        if case .roughThumbnail = request { rough = try file.decodeWithoutResampling(near: scale) }
        let image = try rough ?? file.decode(scale: scale)
        facts = try PictureFacts(of: file, preview: image)
        if knownAlpha ?? facts.hasAlpha {
          bytes = try image.encoded(by: "pngsave_buffer", ["strip": "true", "compression": "2"])
        } else {
          bytes = try Self.jpeg(of: image, background: facts.backdropColor ?? 0xFFFFFF)
        }
      case .frames(let width, let height, let pixels):
        let delays = file.frameDelays
        let scale = Self.scale(
          of: file, width: width, height: height, pixels: pixels / delays.count)
        let image = try file.decode(scale: scale, frameCount: delays.count)
        facts = try PictureFacts(of: file, preview: image.resized(width: 1, height: 1))
        layout = FrameLayout(
          width: image.width, height: image.height / delays.count, delays: delays)
        let rgba = image.bands == 4 ? image : try image.applying("bandjoin_const", ["c": "255"])
        bytes = try rgba.pixels()
      case .png:
        let image = try file.decode(scale: 1)
        facts = try PictureFacts(of: file, preview: image.resized(width: 1, height: 1))
        bytes = try image.encoded(by: "pngsave_buffer", ["strip": "true", "compression": "3"])
      }
    } catch let error as CodecError {
      throw DecodeError(error, format: file.format)
    }
  }

  /// `background`, as `0xRRGGBB`, shows where the image is transparent.
  private static func jpeg(of image: Image, background: UInt32) throws -> [UInt8] {
    let color = "\(background >> 16) \(background >> 8 & 0xFF) \(background & 0xFF)"
    let opaque = image.bands == 3 ? image : try image.applying("flatten", ["background": color])
    return try JPEGCodec.encode(opaque, quality: jpegQuality)
  }

  /// The scale that gives the shorter side `size`. Only an SVG is ever enlarged.
  private static func thumbnailScale(of file: PictureFile, size: Int) -> Double {
    let shorter = Double(min(file.uprightWidth, file.uprightHeight))
    let longer = Double(max(file.uprightWidth, file.uprightHeight))
    let scale = Double(size) / max(shorter, longer / longestThumbnail)
    return file.format == .svg ? scale : min(scale, 1)
  }

  /// The largest scale at which a frame keeps within all three bounds. Only an SVG is ever enlarged.
  private static func scale(of file: PictureFile, width: Int, height: Int, pixels: Int) -> Double {
    let fullWidth = Double(file.uprightWidth)
    let fullHeight = Double(file.uprightHeight)
    let scale = min(
      Double(width) / fullWidth, Double(height) / fullHeight,
      (Double(pixels) / (fullWidth * fullHeight)).squareRoot())
    return file.format == .svg ? scale : min(scale, 1)
  }
}
