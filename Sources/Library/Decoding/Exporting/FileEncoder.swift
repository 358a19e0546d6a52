import CodecBridge
import DecoderProtocol
import GalleryModel
import PixelGeometry

/// Makes new files of a picture as it is adjusted.
struct FileEncoder {
  typealias Encoded = (bytes: [UInt8], size: PixelSize)

  private static let faithfulJPEGQuality: Int = 97
  /// A drawing has no pixels of its own, and one that is meant as an icon would come out tiny.
  private static let shortestDrawing: Double = 2048

  private let file: PictureFile
  /// The last decode, of which a smaller file is made without another.
  private var decoded: Image?

  init(_ file: PictureFile) {
    self.file = file
  }

  mutating func encode(_ encoding: Encoding) throws -> Encoded {
    let scale = scale(for: encoding)
    if let reused = try reused(for: encoding, scale: scale) { return (reused, file.size) }
    if encoding.keepsMotion, file.header.delays.count > 1, [.gif, .webp].contains(encoding.format) {
      return try (
        Self.save(animation(for: encoding, scale: scale), as: encoding), file.size.scaled(by: scale)
      )
    }
    let image = try still(scale: scale, isRough: encoding.isRough)
    let watermark = try Watermark(encoding.watermark, for: image.size)
    return try (Self.save(watermark?.laid(over: image) ?? image, as: encoding), image.size)
  }

  private static func save(_ image: Image, as encoding: Encoding) throws -> [UInt8] {
    switch (encoding.format, encoding.quality) {
    case (.gif, _):
      try image.encoded(by: "gifsave_buffer", ["dither": "0", "effort": "3"])
    case (.webp, nil):
      try image.encoded(
        by: "webpsave_buffer", ["strip": "true", "lossless": "true", "effort": "1"])
    case (.webp, let quality?):
      try image.encoded(by: "webpsave_buffer", ["strip": "true", "Q": "\(quality)"])
    case (.jpeg, let quality):
      try image.jpeg(quality: quality ?? faithfulJPEGQuality, background: encoding.background)
    default:
      try image.png()
    }
  }

  private func scale(for encoding: Encoding) -> Double {
    let longer = Double(max(file.size.width, file.size.height))
    let scale = encoding.longEdge.map { Double($0) / longer }
    return file.header.isScalable
      ? scale ?? max(Self.shortestDrawing / longer, 1) : min(scale ?? 1, 1)
  }

  private func reused(for encoding: Encoding, scale: Double) throws -> [UInt8]? {
    guard encoding.reuse != .never, encoding.format == .jpeg, encoding.watermark.isEmpty,
      scale >= (encoding.isRough ? 0.5 : 1), file.adjustments == .unchanged,
      try (file.handler as? JPEGHandler)?.isShownAsStored() == true,
      let segments = Segments(file), segments.isCommonJPEG
    else { return nil }
    let keepsMetadata = try encoding.reuse == .withHarmlessMetadata && isHarmless(segments)
    return segments.rewritten(keepingMetadata: keepsMetadata)
  }

  private func isHarmless(_ segments: Segments) throws -> Bool {
    guard !segments.hasTrailer, !segments.hasOtherMetadata, try !file.tags().isPersonal else {
      return false
    }
    return LocationEraser(file: file.contents, format: .jpeg).patches.isEmpty
  }

  private mutating func still(scale: Double, isRough: Bool) throws -> Image {
    let size = file.size.scaled(by: scale)
    if let decoded, decoded.size.area >= size.area {
      return try decoded.resized(to: size).rendered()
    }
    let image =
      try (isRough ? file.decodeWithoutResampling(near: scale) : nil) ?? file.decode(scale: scale)
    decoded = image
    return image
  }

  private func animation(for encoding: Encoding, scale: Double) throws -> Image {
    let size = file.size.scaled(by: scale)
    let watermark = try Watermark(encoding.watermark, for: size)
    return try Image(animationOf: size, delays: file.frameDelays) { append in
      try file.forEachFrame(scale: scale) { frame in
        try append((watermark?.laid(over: frame) ?? frame).rgbaPixels())
      }
    }
  }
}
