import CodecBridge
import GalleryModel
import Likeness
import PixelGeometry

extension Miniature {
  /// A picture up to this many times the miniature's side is squashed from its very pixels.
  private static let mostReduction: Double = 3

  /// The kernel is the one that the model was trained with.
  init(of file: PictureFile) throws {
    let scale = Double(Self.side) * Self.mostReduction / file.size.area.squareRoot()
    let image = try file.decode(scale: file.header.isScalable ? scale : min(scale, 1))
    let facts = try PictureFacts(of: file, preview: image)
    let squashed = try image.flattened(on: facts.paperColor).squashed(toSide: Self.side)
    let rgb = try squashed.pixels()
    let aspectRatio = Float(image.width) / Float(image.height)
    let sample = try image.resized(to: PixelSize(width: Palette.side, height: Palette.side))
    let look = Look(
      palette: Palette(rgba: try sample.rgbaPixels()),
      hash: PerceptualHash(of: GreyPicture(rgb: rgb, aspectRatio: aspectRatio)),
      aspectRatio: aspectRatio)
    self.init(rgb: rgb, look: look)
  }
}

extension Image {
  fileprivate func squashed(toSide side: Int) throws -> Image {
    let (across, down) = (Double(side) / Double(width), Double(side) / Double(height))
    let reduced = try applying(
      "resize", ["kernel": "cubic", "scale": "\(min(across, 1))", "vscale": "\(min(down, 1))"])
    guard max(across, down) > 1 else { return reduced }
    // When libvips' `resize` enlarges, it shifts and blurs the picture enough to change the model's vector.
    let (x, y) = (max(across, 1), max(down, 1))
    return try reduced.applying(
      "affine",
      [
        "matrix": "\(x) 0 0 \(y)", "odx": "\((x - 1) / 2)", "ody": "\((y - 1) / 2)",
        "oarea": "0 0 \(side) \(side)", "interpolate": "bicubic", "extend": "copy",
      ])
  }
}
