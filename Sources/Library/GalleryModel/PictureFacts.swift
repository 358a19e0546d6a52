import PixelGeometry

/// What decoding a file tells about it.
package struct PictureFacts: Codable, Equatable, Sendable {
  /// Why what is shown of a file is not all that it holds. The raw values are stored.
  package enum Caveat: String, Codable, Sendable {
    /// A RAW file whose sensor data this system cannot develop.
    case previewOnly = "preview-only"
    /// An SVG with HTML in it, which librsvg leaves out.
    case foreignObject = "foreign-object"
  }

  package static let longestJPEG: Int = 65_500
  /// An animation is encoded from all its frames at once, which take 1 GB at this size.
  private static let mostAnimationPixels: Double = 250_000_000

  package let format: PictureFormat
  /// Upright: after any rotation that the file asks for.
  package var width: Int
  package var height: Int
  package var frameCount: Int
  /// Whether any of it is see-through.
  package var hasAlpha: Bool
  /// The picture's average colour, as `0xRRGGBB`.
  package var averageColor: UInt32
  /// The text of a `TakenTime`.
  package var takenAt: String?
  package var pageCount: Int = 1
  /// A video's length, if it states one.
  package var milliseconds: Int?
  /// The clockwise quarter turns that make a video's frames upright.
  package var quarterTurns: Int = 0
  package var caveat: Caveat?
  /// The earliest way of making thumbnails that is right for this file. It is part of their names.
  package var recipe: Int = 1

  package init(
    format: PictureFormat, width: Int, height: Int, frameCount: Int, hasAlpha: Bool,
    averageColor: UInt32, takenAt: String?
  ) {
    self.format = format
    self.width = width
    self.height = height
    self.frameCount = frameCount
    self.hasAlpha = hasAlpha
    self.averageColor = averageColor
    self.takenAt = takenAt
  }

  package var size: PixelSize { PixelSize(width: width, height: height) }
  package var aspectRatio: Float { Float(width) / Float(height) }

  package var kind: PictureKind { PictureKind(format: format, frameCount: frameCount) }

  /// Whether its thumbnail shows all of it, unlike one of a video or of several pages.
  package var hasOneImage: Bool { kind == .picture && pageCount == 1 }

  private var isPale: Bool { averageColor.lightness > 215 }

  /// What a see-through picture is shown on: dark behind pale art, and light behind the rest.
  package var backdropColor: UInt32? {
    guard hasAlpha else { return nil }
    return isPale ? 0x5E5C64 : 0xF1F0EE
  }

  /// On a board a see-through picture shows what lies under it, unless it would be lost on the board's own colour.
  package func backdropColor(onBoardOf background: UInt32) -> UInt32? {
    abs(Int(averageColor.lightness) - Int(background.lightness)) < 50 ? backdropColor : nil
  }

  /// What a see-through picture is laid on in an export: white, unless it would be lost on that.
  package var paperColor: UInt32 { isPale ? backdropColor ?? 0xFFFFFF : 0xFFFFFF }

  /// What lies under the picture's pixels, and stands in for them until they are there.
  package var underlayColor: UInt32 { backdropColor ?? averageColor }

  /// Whether its pixels are drawn as sharp squares at this zoom, where 1 is 100%. A small picture in
  /// a lossless format is likely to be pixel art, and gets them sooner.
  package func hasSquarePixels(atZoom zoom: Double) -> Bool {
    guard format != .svg, !format.isVideo else { return false }
    let isPixelArt = max(width, height) <= 512 && [.png, .gif, .bmp, .ico].contains(format)
    return zoom >= (isPixelArt ? 2 : 4)
  }

  /// The format of the file that an adjusted copy is given out as. A photograph that has been through
  /// a lossy codec stays small as JPEG, and the rest lose nothing. Nil for a video and
  /// for a very long animation, which go out as they are.
  package var adjustedFormat: PictureFormat? {
    switch kind {
    case .video: return nil
    case .animation:
      guard size.area * Double(frameCount) <= Self.mostAnimationPixels else { return nil }
      return format == .gif ? .gif : .webp
    case .picture:
      let isPhoto = [.jpeg, .heic, .avif, .raw].contains(format) && !hasAlpha
      return isPhoto && max(width, height) <= Self.longestJPEG ? .jpeg : .png
    }
  }
}

extension UInt32 {
  /// Reads `#rrggbb` or `#rgb`, with or without the sign.
  package init?(hexCode: String) {
    let written = hexCode.dropFirst(hexCode.first == "#" ? 1 : 0)
    let digits = written.count == 3 ? String(written.flatMap { [$0, $0] }) : String(written)
    guard digits.count == 6, digits.allSatisfy(\.isHexDigit) else { return nil }
    self.init(digits, radix: 16)
  }

  /// The colour `0xRRGGBB` as `#rrggbb`. The leading 1 pads it to six digits.
  package var hexCode: String { "#" + String(0x100_0000 | self, radix: 16).dropFirst() }

  /// How light the colour `0xRRGGBB` looks, from 0 to 255.
  package var lightness: UInt32 {
    let (red, green, blue) = (self >> 16 & 0xFF, self >> 8 & 0xFF, self & 0xFF)
    return (2 * red + 7 * green + blue) / 10
  }
}
