import Glibc

/// A colour in the OKLab space, in which equal distances look about equally different.
package struct OKLab: Equatable, Sendable {
  /// Lightness from 0 to 1, then the green-red and the blue-yellow axis.
  var components: SIMD3<Float>

  /// Below this chroma a colour passes for grey.
  static let greyChroma: Float = 0.02

  /// The light of each 8-bit sRGB value.
  private static let linear: [Float] = (0...255).map { byte in
    let value = Float(byte) / 255
    return value <= 0.04045 ? value / 12.92 : powf((value + 0.055) / 1.055, 2.4)
  }

  init(components: SIMD3<Float>) {
    self.components = components
  }

  /// `rgb` is `0xRRGGBB`.
  package init(rgb: UInt32) {
    let light = SIMD3(
      Self.linear[Int(rgb >> 16 & 0xFF)], Self.linear[Int(rgb >> 8 & 0xFF)],
      Self.linear[Int(rgb & 0xFF)])
    let cones = SIMD3(
      cbrtf(light.dot(SIMD3(0.412_221_5, 0.536_332_5, 0.051_445_99))),
      cbrtf(light.dot(SIMD3(0.211_903_5, 0.680_699_5, 0.107_397))),
      cbrtf(light.dot(SIMD3(0.088_302_46, 0.281_718_8, 0.629_978_7))))
    components = SIMD3(
      cones.dot(SIMD3(0.210_454_3, 0.793_617_8, -0.004_072_047)),
      cones.dot(SIMD3(1.977_998_5, -2.428_592_2, 0.450_593_7)),
      cones.dot(SIMD3(0.025_904_04, 0.782_771_8, -0.808_675_8)))
  }

  /// The nearest `0xRRGGBB`.
  var rgb: UInt32 {
    let roots = SIMD3(
      components.dot(SIMD3(1, 0.396_337_8, 0.215_803_8)),
      components.dot(SIMD3(1, -0.105_561_3, -0.063_854_17)),
      components.dot(SIMD3(1, -0.089_484_18, -1.291_485_5)))
    let cones = roots * roots * roots
    let red = Self.byte(of: cones.dot(SIMD3(4.076_741_7, -3.307_711_6, 0.230_969_9)))
    let green = Self.byte(of: cones.dot(SIMD3(-1.268_438, 2.609_757_4, -0.341_319_4)))
    let blue = Self.byte(of: cones.dot(SIMD3(-0.004_196_086, -0.703_418_6, 1.707_614_7)))
    return red << 16 | green << 8 | blue
  }

  package var isGrey: Bool { chroma < Self.greyChroma }

  /// The distance from grey.
  var chroma: Float { hypotf(components.y, components.z) }

  /// In radians.
  var hue: Float { atan2f(components.z, components.y) }

  /// The squared distance, with each axis multiplied by its weight first.
  func squaredDistance(to other: OKLab, weights: SIMD3<Float>) -> Float {
    let difference = (components - other.components) * weights
    return difference.dot(difference)
  }

  private static func byte(of light: Float) -> UInt32 {
    let value = light <= 0.003_130_8 ? 12.92 * light : 1.055 * powf(light, 1 / 2.4) - 0.055
    return UInt32((min(max(value, 0), 1) * 255).rounded())
  }
}

extension SIMD3<Float> {
  fileprivate func dot(_ other: SIMD3<Float>) -> Float {
    (self * other).sum()
  }
}
