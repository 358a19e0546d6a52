import CVips

extension Image {
  static let profileField: String = "icc-profile-data"

  /// Scales with the colours weighted by alpha, so that hidden pixels leave no fringe.
  func resized(width newWidth: Int, height newHeight: Int) throws -> Image {
    guard newWidth != width || newHeight != height else { return self }
    let options: Options = [
      "scale": "\(Double(newWidth) / Double(width))",
      "vscale": "\(Double(newHeight) / Double(height))",
    ]
    guard hasAlpha else { return try applying("resize", options) }
    return try applying("premultiply").applying("resize", options).applying("unpremultiply")
      .applying("linear", ["a": "1", "b": "0.5", "uchar": "true"])
  }

  /// Eight bits a band, with any profile still to be applied.
  func narrowed() throws -> Image {
    let names: [UInt32: String] = [
      VIPS_INTERPRETATION_RGB16.rawValue.magnitude: "srgb",
      VIPS_INTERPRETATION_GREY16.rawValue.magnitude: "b-w",
      VIPS_INTERPRETATION_CMYK.rawValue.magnitude: "cmyk",
    ]
    if bandFormat == VIPS_FORMAT_USHORT, let name = names[interpretation.rawValue.magnitude] {
      return try applying("cast", ["format": "uchar", "shift": "true"])
        .applying("copy", ["interpretation": name])
    }
    let isPlain: Bool =
      bandFormat == VIPS_FORMAT_UCHAR && vips_image_get_coding(pointer) == VIPS_CODING_NONE
    return isPlain ? self : try applying("colourspace", ["space": "srgb"])
  }

  /// Three bands of sRGB, and a fourth for alpha if there is any.
  func convertedToSRGB() throws -> Image {
    var image: Image = self
    if has(Self.profileField) {
      do {
        image = try applying("icc_transform", ["output_profile": "srgb", "embedded": "true"])
      } catch is CodecError {
        // A broken or mismatched profile loses no pixels, and browsers ignore it too.
        image = try applying("copy")
        vips_image_remove(image.pointer, Self.profileField)
      }
    }
    if image.interpretation != VIPS_INTERPRETATION_sRGB {
      image = try image.applying("colourspace", ["space": "srgb"])
    }
    return image.bands > 4 ? try image.applying("extract_band", ["band": "0", "n": "4"]) : image
  }

  /// The image must be in memory, since turning reads it out of order.
  func turned(by orientation: Orientation) throws -> Image {
    let turned: Image =
      orientation.quarterTurns == 0
      ? self : try applying("rot", ["angle": "d\(90 * orientation.quarterTurns)"])
    return orientation.isMirrored
      ? try turned.applying("flip", ["direction": "horizontal"]) : turned
  }
}
