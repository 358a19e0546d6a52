import CodecBridge
import GLibBridge
import GalleryModel

extension PictureFacts {
  /// `preview` is the decoded picture in 8-bit sRGB, at any size.
  init(of file: PictureFile, preview: Image) throws {
    let colors = try Self.measureColors(of: preview)
    self.init(
      format: file.format, width: file.uprightWidth, height: file.uprightHeight,
      frameCount: file.frameDelays.count, hasAlpha: colors.hasAlpha, averageColor: colors.average,
      takenAt: file.exifDateTaken.flatMap(Self.localTime(fromEXIF:)))
  }

  /// The average is weighted by alpha, so that hidden pixels do not count.
  private static func measureColors(of image: Image) throws -> (average: UInt32, hasAlpha: Bool) {
    let bands = image.bands
    let pixels = try image.pixels()
    // A large opaque picture is only sampled. The step is prime, so that it follows no stripes.
    let step = bands == 4 || pixels.count < 30_000 ? bands : bands * 31
    var red = 0
    var green = 0
    var blue = 0
    var weight = 0
    var hasAlpha = false
    var start = 0
    while start < pixels.count {
      let alpha = bands == 4 ? Int(pixels[start + 3]) : 255
      red += Int(pixels[start]) * alpha
      green += Int(pixels[start + 1]) * alpha
      blue += Int(pixels[start + 2]) * alpha
      weight += alpha
      if alpha < 250 { hasAlpha = true }
      start += step
    }
    let total = max(weight, 1)
    return (UInt32((red / total) << 16 | (green / total) << 8 | blue / total), hasAlpha)
  }

  /// Converts `2024:05:17 09:30:00`. Nil for the zeros or blanks of a camera without a clock.
  private static func localTime(fromEXIF text: String) -> String? {
    let fields = text.prefix(19).split { $0 == ":" || $0 == " " }
    let numbers = fields.compactMap { Int32($0) }
    guard fields.map(\.count) == [4, 2, 2, 2, 2, 2], numbers.count == 6 else { return nil }
    return ISO8601.localTime(
      year: numbers[0], month: numbers[1], day: numbers[2], hour: numbers[3], minute: numbers[4],
      second: numbers[5])
  }
}
