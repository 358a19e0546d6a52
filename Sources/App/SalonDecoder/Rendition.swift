import DecoderProtocol
import GalleryModel

/// The answer to one request.
struct Rendition {
  /// How many times its shorter side a thumbnail's longer side may be.
  private static let longestThumbnail: Double = 5

  let facts: PictureFacts
  let bytes: [UInt8]
  private(set) var layout: FrameLayout?

  init(of file: PictureFile, for request: DecodeRequest) throws {
    do {
      switch request {
      case .thumbnail(let size, let knownAlpha), .roughThumbnail(let size, let knownAlpha):
        let scale: Double = Self.thumbnailScale(of: file, size: size)
        var rough: Image?
        if case .roughThumbnail = request { rough = try file.decodeWithoutResampling(near: scale) }
        let image: Image = try rough ?? Self.decode(file, scale: scale)
        facts = try Self.facts(of: file, shownAs: image)
        bytes =
          knownAlpha ?? facts.hasAlpha
          ? try image.encoded(by: "pngsave_buffer", ["strip": "true", "compression": "2"])
          : try JPEGCodec.encode(
            image.bands == 3
              ? image
              : image.applying(
                "flatten", ["background": Self.bands(of: facts.backdropColor ?? 0xFFFFFF)]))
      case .frames(let width, let height, let pixels):
        let delays: [Int] = file.frameDelays
        let scale: Double = Self.scale(
          of: file, toFit: (width, height), pixels: pixels / delays.count)
        let image: Image = try Self.decode(file, scale: scale, frameCount: delays.count)
        facts = try Self.facts(of: file, shownAs: image.resized(width: 1, height: 1))
        layout = FrameLayout(
          width: image.width, height: image.height / delays.count, delays: delays)
        bytes = try (image.bands == 4 ? image : image.applying("bandjoin_const", ["c": "255"]))
          .withPixels(Array.init)
      case .png:
        let image: Image = try Self.decode(file, scale: 1)
        facts = try Self.facts(of: file, shownAs: image.resized(width: 1, height: 1))
        bytes = try image.encoded(by: "pngsave_buffer", ["strip": "true", "compression": "3"])
      }
    } catch let error as CodecError {
      throw error.refusal(of: file.format)
    }
  }

  private static func bands(of color: UInt32) -> String {
    "\(color >> 16) \(color >> 8 & 0xFF) \(color & 0xFF)"
  }

  /// Only a drawing is ever enlarged.
  private static func thumbnailScale(of file: PictureFile, size: Int) -> Double {
    let sides: [Double] = [Double(file.header.width), Double(file.header.height)].sorted()
    let scale = Double(size) / max(sides[0], sides[1] / longestThumbnail)
    return file.format == .svg ? scale : min(scale, 1)
  }

  private static func scale(
    of file: PictureFile, toFit bounds: (width: Int, height: Int), pixels: Int
  ) -> Double {
    var (width, height): (Double, Double) = (Double(file.header.width), Double(file.header.height))
    if file.header.orientation.isSideways { swap(&width, &height) }
    let scale: Double = min(
      Double(bounds.width) / width, Double(bounds.height) / height,
      (Double(pixels) / (width * height)).squareRoot())
    return file.format == .svg ? scale : min(scale, 1)
  }

  private static func decode(_ file: PictureFile, scale: Double, frameCount: Int = 1) throws
    -> Image
  {
    try file.decode(
      width: max(Int((Double(file.header.width) * scale).rounded()), 1),
      height: max(Int((Double(file.header.height) * scale).rounded()), 1), frameCount: frameCount)
  }

  private static func facts(of file: PictureFile, shownAs image: Image) throws -> PictureFacts {
    let header: Image = file.header
    let isSideways: Bool = header.orientation.isSideways
    let colors: (average: UInt32, hasAlpha: Bool) = try measure(image)
    return PictureFacts(
      format: file.format, width: isSideways ? header.height : header.width,
      height: isSideways ? header.width : header.height,
      frameCount: file.frameDelays.count,
      hasAlpha: colors.hasAlpha, averageColor: colors.average,
      takenAt: file.dateTaken.flatMap(date(fromEXIF:)))
  }

  /// The average colour of what is visible.
  private static func measure(_ image: Image) throws -> (average: UInt32, hasAlpha: Bool) {
    let bands: Int = image.bands
    var (red, green, blue, weight): (Int, Int, Int, Int) = (0, 0, 0, 0)
    var hasAlpha = false
    try image.withPixels { pixels in
      // Opaque pictures are only sampled; the step is prime, so that it follows no stripes.
      let step: Int = bands == 4 || pixels.count < 30_000 ? bands : bands * 31
      var start = 0
      while start < pixels.count {
        let alpha: Int = bands == 4 ? Int(pixels[start + 3]) : 255
        red += Int(pixels[start]) * alpha
        green += Int(pixels[start + 1]) * alpha
        blue += Int(pixels[start + 2]) * alpha
        weight += alpha
        if alpha < 250 { hasAlpha = true }
        start += step
      }
    }
    let total: Int = max(weight, 1)
    return (UInt32((red / total) << 16 | (green / total) << 8 | blue / total), hasAlpha)
  }

  /// `2024:05:17 09:30:00` in ISO form. Cameras without a clock write zeros or blanks.
  private static func date(fromEXIF text: String) -> String? {
    let parts: [Substring] = text.prefix(19).split { $0 == ":" || $0 == " " }
    guard parts.map(\.count) == [4, 2, 2, 2, 2, 2], parts.allSatisfy({ UInt($0) != nil }),
      parts[..<3].allSatisfy({ UInt($0) != 0 })
    else { return nil }
    return parts[..<3].joined(separator: "-") + "T" + parts[3...].joined(separator: ":")
  }
}
