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
    try applying(
      "resize",
      [
        "kernel": "cubic", "scale": "\(Double(side) / Double(width))",
        "vscale": "\(Double(side) / Double(height))",
      ])
  }
}
