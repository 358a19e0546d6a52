import CodecBridge
import GalleryModel

extension PictureFacts {
  /// `preview` is the decoded picture in 8-bit sRGB, at any size. Without it, no colours are measured.
  init(of file: PictureFile, preview: Image?) throws {
    let (header, colors) = (file.header, try preview.map(Self.measureColors))
    self.init(
      format: file.format, width: header.size.width, height: header.size.height,
      frameCount: header.delays.count, hasAlpha: colors?.hasAlpha ?? false,
      averageColor: colors?.average ?? 0, takenAt: nil)
    pageCount = header.pageCount
    milliseconds = header.milliseconds
    quarterTurns = header.quarterTurns
    caveat = header.caveat
    recipe = header.recipe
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

}
