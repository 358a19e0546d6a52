import CodecBridge

extension Image {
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

  /// Converts to eight bits a band. An embedded profile is kept, and not yet applied.
  func convertedToEightBits() throws -> Image {
    let counterparts = ["rgb16": "srgb", "grey16": "b-w", "cmyk": "cmyk"]
    if bandFormat == "ushort", let counterpart = counterparts[interpretation] {
      return try applying("cast", ["format": "uchar", "shift": "true"])
        .applying("copy", ["interpretation": counterpart])
    }
    return bandFormat == "uchar" && !isCoded ? self : try applying("colourspace", ["space": "srgb"])
  }

  /// Converts to three bands of sRGB, and a fourth for alpha if there is any.
  func convertedToSRGB() throws -> Image {
    var image = self
    if has(Self.profileField) {
      do {
        image = try applying("icc_transform", ["output_profile": "srgb", "embedded": "true"])
      } catch is CodecError {
        // A broken or mismatched profile loses no pixels, and browsers ignore it too.
        image = try applying("copy")
        image.removeField(Self.profileField)
      }
    }
    if image.interpretation != "srgb" {
      image = try image.applying("colourspace", ["space": "srgb"])
    }
    return image.bands > 4 ? try image.applying("extract_band", ["band": "0", "n": "4"]) : image
  }
}
