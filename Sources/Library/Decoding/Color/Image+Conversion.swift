import CodecBridge
import PixelGeometry

extension Image {
  private var colorBands: Int { interpretation == "cmyk" ? 4 : bands < 3 ? 1 : 3 }

  var isFloat: Bool { bandFormat == "float" }

  /// Grey, RGB or CMYK with at most one more band, for alpha. The samples have 8 bits, or 16 if they
  /// had more and a conversion is to follow. Floats without a profile stay, and wider or
  /// signed integers become floats.
  func normalized(hasTags: Bool) throws -> Image {
    if isCoded || ["lab", "labs", "lch", "xyz"].contains(interpretation) {
      return try applying("colourspace", ["space": "srgb"]).with(profile: []).normalized(
        hasTags: false)
    }
    let bandCount = "\(colorBands + 1)"
    var image =
      bands > colorBands + 1 ? try applying("extract_band", ["band": "0", "n": bandCount]) : self
    guard bandFormat != "uchar" else { return image }
    let hasProfile = !profile.isEmpty
    if bandFormat != "ushort" {
      let isScaledToOne = isFloat || bandFormat == "double"
      guard isScaledToOne && (hasProfile || colorBands == 4) else {
        return try image.applying("cast", ["format": "float"])
      }
      image = try image.applying("linear", ["a": "65535", "b": "0.5"]).applying(
        "cast", ["format": "ushort"])
    }
    let isDeep = hasTags || hasProfile
    let spaces = isDeep ? [1: "grey16", 3: "rgb16"] : [1: "b-w", 3: "srgb"]
    return try image.applying("cast", ["format": isDeep ? "ushort" : "uchar", "shift": "true"])
      .applying("copy", ["interpretation": spaces[colorBands] ?? "cmyk"])
  }

  /// Scales with the colours weighted by alpha, so that hidden pixels leave no fringe.
  func resized(to new: PixelSize) throws -> Image {
    guard new != size else { return self }
    // In a slight reduction, Lanczos looks no better than the cubic kernel, and takes half as long again.
    let isSlight = (0.65..<1).contains(Double(new.width) / Double(width))
    let options: Options = [
      "kernel": isSlight ? "cubic" : "lanczos3",
      "scale": "\(Double(new.width) / Double(width))",
      "vscale": "\(Double(new.height) / Double(height))",
    ]
    guard bands > colorBands else { return try applying("resize", options).inStrips() }
    let alpha: Options = ["max_alpha": ["uchar": "255", "ushort": "65535"][bandFormat] ?? "1"]
    let scaled = try applying("premultiply", alpha).applying("resize", options).inStrips().applying(
      "unpremultiply", alpha)
    return isFloat
      ? scaled
      : try scaled.applying("linear", ["a": "1", "b": "0.5"]).applying(
        "cast", ["format": bandFormat])
  }

  /// libvips asks for a picture in memory row by row, and would scale the rows around each of them again.
  private func inStrips() throws -> Image {
    try applying("linecache", ["tile_height": "64", "access": "sequential"])
  }

  /// Converts a normalized image in memory to three 8-bit bands of sRGB, and a fourth for any alpha.
  /// `tags` go before its profile.
  func convertedToSRGB(tags: ColorTags?) throws -> Image {
    if isFloat, tags == nil, let white = try whiteOfPlainNumbers() {
      let scaled = try applying("linear", ["a": "\(255 / white)", "b": "0.5", "uchar": "true"])
      let space = [1: "b-w", 3: "srgb"][colorBands] ?? "cmyk"
      return try scaled.applying("copy", ["interpretation": space]).convertedToSRGB(tags: nil)
    }
    let linear = isFloat ? ColorTags(primaries: .sRGB, transfer: .linear) : nil
    if colorBands < 4, let tags = tags ?? linear ?? ColorTags(hdrProfile: profile) {
      return try ColorConverter(self, tags: tags).converted()
    }
    if !profile.isEmpty {
      if colorBands == 3, bandFormat == "uchar", try SRGBProfile.isEquivalent(profile) {
        return try with(profile: []).convertedToSRGB(tags: nil)
      }
      do {
        // libvips 8.14 clips the alpha if the transform itself changes the depth.
        let depth = bandFormat == "uchar" ? "8" : "16"
        return try applying(
          "icc_transform", ["output_profile": "srgb", "embedded": "true", "depth": depth]
        )
        .with(profile: []).normalized(hasTags: false)
      } catch is CodecError {
        // A broken or mismatched profile loses no pixels, and browsers ignore it too.
        return try with(profile: []).normalized(hasTags: false).convertedToSRGB(tags: nil)
      }
    }
    return interpretation == "srgb" ? self : try applying("colourspace", ["space": "srgb"])
  }

  /// The samples of an even grid of at most 128 × 128 pixels.
  package func coarseSamples() throws -> [Float] {
    try applying(
      "subsample", ["xfac": "\(width / 128 + 1)", "yfac": "\(height / 128 + 1)"], input: "input"
    ).floats()
  }

  /// Scientific programs store values such as 0 to 255 in floats, which as light would all be white.
  /// Nil for floats that can be light.
  private func whiteOfPlainNumbers() throws -> Float? {
    let sorted = try coarseSamples().filter { $0.isFinite && $0 > 0 }.sorted()
    guard let largest = sorted.last, sorted[sorted.count / 2] > 4 else { return nil }
    // Scaling overshoots a little at edges.
    return largest < 300 ? 255 : largest
  }

  /// The rows of an 8-bit sRGB image, with alpha.
  func rgbaPixels() throws -> [UInt8] {
    try (bands == 4 ? self : applying("bandjoin_const", ["c": "255"])).pixels()
  }
}
