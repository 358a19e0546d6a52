import CodecBridge
import GalleryModel

/// Writes an adjusted picture at its full size, in 8-bit sRGB and without metadata.
enum FileEncoder {
  private static let jpegQuality: Int = 97
  /// A drawing has no pixels of its own, and one that is meant as an icon would come out tiny.
  private static let shortestDrawing: Double = 2048

  static func encode(_ file: PictureFile, as format: PictureFormat) throws -> [UInt8] {
    switch format {
    case .gif:
      return try animation(of: file).encoded(by: "gifsave_buffer", ["dither": "0", "effort": "3"])
    case .webp:
      return try animation(of: file).encoded(
        by: "webpsave_buffer", ["lossless": "true", "effort": "1"])
    case .jpeg:
      return try file.decode(scale: 1).jpeg(quality: jpegQuality)
    default:
      let longer = Double(max(file.size.width, file.size.height))
      let scale = file.header.isScalable ? max(shortestDrawing / longer, 1) : 1
      return try file.decode(scale: scale).png()
    }
  }

  private static func animation(of file: PictureFile) throws -> Image {
    try Image(animationOf: file.size, delays: file.frameDelays) { append in
      try file.forEachFrame(scale: 1) { try append($0.rgbaPixels()) }
    }
  }
}
