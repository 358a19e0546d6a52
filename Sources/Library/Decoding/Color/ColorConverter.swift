import CodecBridge
import Glibc

/// Converts pixels whose colour space is stated by tags to 8-bit sRGB. It tone-maps HDR, which libvips
/// cannot.
struct ColorConverter {
  private typealias Color = ColorMatrix.Color

  /// The luminance of paper white in HDR, by ITU-R BT.2408.
  private static let whiteNits: Double = 203
  /// Light up to this share of white is never changed.
  private static let knee: Double = 0.5
  /// The brightest few pixels may clip, so that one glint does not darken the whole picture.
  private static let peakPercentile: Double = 0.98
  private static let pixelsInStrip: Int = 1 << 18
  /// sRGB's values for even steps of linear light.
  private static let encoded: [UInt8] = (0...16383).map { step in
    let light = Double(step) / 16383
    let signal = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055
    return UInt8((signal * 255).rounded())
  }

  private let image: Image
  private let bands: Int
  private let transfer: ColorTags.Transfer
  private let matrix: ColorMatrix
  /// The value of a full sample.
  private let range: Double
  /// The light of each whole value. It is empty for floats, which are linear already.
  private let lights: [Double]

  /// `image` must be in memory, and have 8 bits, 16 bits or floats.
  init(_ image: Image, tags: ColorTags) {
    self.image = image
    bands = image.bands
    transfer = tags.transfer
    matrix = ColorMatrix(toSRGBFrom: tags.primaries)
    let largest = ["uchar": 255, "ushort": 65535][image.bandFormat]
    range = Double(largest ?? 1)
    lights =
      largest.map { top in (0...top).map { Self.light(of: Double($0) / Double(top), tags.transfer) }
      } ?? []
  }

  /// Three bands, and a fourth if the image has alpha.
  func converted() throws -> Image {
    let peak = try peak()
    let (size, encoded, hasAlpha) = (image.size, Self.encoded, bands.isMultiple(of: 2))
    let (steps, rowsInStrip) = (Double(encoded.count - 1), Self.pixelsInStrip / size.width + 1)
    var pixels: [UInt8] = []
    pixels.reserveCapacity(size.width * size.height * (hasAlpha ? 4 : 3))
    for top in stride(from: 0, to: size.height, by: rowsInStrip) {
      let rows = top..<min(top + rowsInStrip, size.height)
      let samples = try image.cropped(columns: 0..<size.width, rows: rows).floats()
      for start in stride(from: 0, to: samples.count, by: bands) {
        let color = matrix * Self.compressed(light(at: start, in: samples), peak: peak)
        for band in 0..<3 { pixels.append(encoded[Int(Self.clipped(color[band]) * steps + 0.5)]) }
        if hasAlpha {
          pixels.append(UInt8(Self.clipped(Double(samples[start + bands - 1]) / range) * 255 + 0.5))
        }
      }
    }
    return try Image(pixels: pixels, size: size, bands: hasAlpha ? 4 : 3)
  }

  /// The light that is to become white. It is taken from a coarse grid, and so is about the same at
  /// every size of the picture.
  private func peak() throws -> Double {
    guard transfer == .pq || transfer == .hlg || lights.isEmpty else { return 1 }
    let samples = try image.coarseSamples()
    let brightest = stride(from: 0, to: samples.count, by: bands).map {
      light(at: $0, in: samples).max()
    }
    let sorted = brightest.map { $0.isFinite ? $0 : 0 }.sorted()
    return max(sorted[Int(Double(sorted.count - 1) * Self.peakPercentile)], 1)
  }

  /// Linear light, with 1 as paper white.
  private func light(at start: Int, in samples: [Float]) -> Color {
    var color = Color.zero
    for band in 0..<3 {
      let sample = samples[bands < 3 ? start : start + band]
      color[band] = lights.isEmpty ? Double(sample) : lights[Int(sample)]
    }
    guard transfer == .hlg else { return color }
    // HLG holds the scene's light, which a display of 1,000 nits shows with a gamma of 1.2.
    let luminance = (color * Color(0.2627, 0.678, 0.0593)).sum()
    return color * (pow(luminance, 0.2) * 1000 / Self.whiteNits)
  }

  /// Reinhard's extended curve above the knee, which takes `peak` to white and keeps the hue.
  private static func compressed(_ color: Color, peak: Double) -> Color {
    let brightest = color.max()
    guard peak > 1, brightest > knee else { return color }
    let (excess, mostExcess) = ((brightest - knee) / (1 - knee), (peak - knee) / (1 - knee))
    let shown = excess * (1 + excess / (mostExcess * mostExcess)) / (1 + excess)
    return color * ((knee + (1 - knee) * shown) / brightest)
  }

  /// Within 0 to 1, and 0 for what is not a number.
  private static func clipped(_ value: Double) -> Double { value > 0 ? min(value, 1) : 0 }

  /// The constants of PQ and HLG are those of ITU-R BT.2100.
  private static func light(of signal: Double, _ transfer: ColorTags.Transfer) -> Double {
    switch transfer {
    case .linear: return signal
    case .gamma(let gamma): return pow(signal, gamma)
    case .sRGB: return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4)
    case .pq:
      let root = pow(signal, 1 / 78.84375)
      let share = pow(max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125)
      return share * 10_000 / whiteNits
    case .hlg:
      return signal <= 0.5
        ? signal * signal / 3 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    }
  }
}
