import CodecBridge
import GalleryModel

/// Reads the words in a picture. `salon-lettering` has the only one, since Tesseract is optional.
package protocol LetteringReader {
  /// `pixels` are rows of grey bytes.
  func text(inGrey pixels: [UInt8], width: Int, of format: PictureFormat) throws -> String
}

extension LetteringReader {
  /// Enough for an A4 page at 230 dots an inch.
  private static var mostPixels: Double { 5_000_000 }
  /// Tesseract takes no longer side.
  private static var longestSide: Double { 32_000 }

  func text(in file: PictureFile) throws -> String {
    let size = file.size
    let scale = min(
      (Self.mostPixels / size.area).squareRoot(),
      Self.longestSide / Double(max(size.width, size.height)))
    let image = try file.decode(scale: file.header.isScalable ? scale : min(scale, 1))
    let paper = try PictureFacts(of: file, preview: image).paperColor
    let grey = try image.flattened(on: paper).applying("colourspace", ["space": "b-w"])
    return try text(inGrey: grey.pixels(), width: grey.width, of: file.format)
  }
}
