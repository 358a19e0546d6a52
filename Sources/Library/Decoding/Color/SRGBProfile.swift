import CodecBridge
import PixelGeometry
import Synchronization

/// Tells the many ICC profiles for sRGB from others, by what they do to a cube of colours. Most photos have
/// one, and converting by it takes as long as decoding.
enum SRGBProfile {
  private static let levels: [UInt8] = [0, 16, 64, 128, 192, 255]
  /// Neighbouring photos mostly have the same profile.
  private static let last: Mutex<(profile: [UInt8], isEquivalent: Bool)?> = Mutex(nil)

  static func isEquivalent(_ profile: [UInt8]) throws -> Bool {
    if let known = last.withLock({ $0 }), known.profile == profile { return known.isEquivalent }
    let isEquivalent = try leavesColorsAlone(profile)
    last.withLock { $0 = (profile, isEquivalent) }
    return isEquivalent
  }

  private static func leavesColorsAlone(_ profile: [UInt8]) throws -> Bool {
    let cube = levels.flatMap { red in
      levels.flatMap { green in levels.flatMap { [red, green, $0] } }
    }
    let image = try Image(pixels: cube, size: PixelSize(width: cube.count / 3, height: 1), bands: 3)
      .with(profile: profile)
    do {
      let converted = try image.applying(
        "icc_transform", ["output_profile": "srgb", "embedded": "true"]
      ).pixels()
      return zip(cube, converted).allSatisfy { abs(Int($0) - Int($1)) <= 2 }
    } catch is CodecError {
      return false
    }
  }
}
