import CodecBridge
import GLibBridge
import PixelGeometry
import Texts

/// White lettering with a soft shadow, so that it can be read on any picture. Its size follows the picture's.
struct Watermark {
  private let lettering: Image
  private let shadow: Image
  private let x: Int
  private let y: Int

  /// Nil for a text that shows nothing.
  init?(_ text: String, for size: PixelSize) throws {
    let line = text.withoutControlCharacters.trimmed.shortened(to: 200)
    guard !line.isEmpty else { return nil }
    let height = max(size.area.squareRoot() / 36, 8)
    let margin = Int(height * 0.7)
    // The dot is hardly there. It gives ink to a text that has none, which libvips would refuse.
    let markup = Markup.escape(line) + #"<span alpha="1" size="50%">.</span>"#
    let whole = try Image(
      madeBy: "text", ["text": markup, "font": "Cantarell, Sans Bold \(Int(height))", "dpi": "72"])
    let fit = min(
      0.85 * Double(size.width) / Double(whole.width),
      0.5 * Double(size.height) / Double(whole.height), 1)
    let fitted = try whole.resized(to: whole.size.scaled(by: fit))
    let mask = try fitted.applying(
      "embed",
      [
        "x": "\(margin)", "y": "\(margin)", "width": "\(fitted.width + 2 * margin)",
        "height": "\(fitted.height + 2 * margin)",
      ])
    lettering = try Self.ink(255, opacity: 0.85, through: mask)
    shadow = try Self.ink(
      0, opacity: 0.8, through: mask.applying("gaussblur", ["sigma": "\(height / 9)"]))
    x = max(size.width - mask.width, -margin)
    y = max(size.height - mask.height, -margin)
  }

  /// `image` must be in 8-bit sRGB.
  func laid(over image: Image) throws -> Image {
    try image.covered(by: shadow, x: x, y: y).covered(by: lettering, x: x, y: y)
      .applying("extract_band", ["band": "0", "n": "\(image.bands)"]).rendered()
  }

  private static func ink(_ grey: Int, opacity: Double, through mask: Image) throws -> Image {
    try mask.applying(
      "linear", ["a": "0 0 0 \(opacity)", "b": "\(grey) \(grey) \(grey) 0", "uchar": "true"]
    )
    .applying("copy", ["interpretation": "srgb"]).rendered()
  }
}
