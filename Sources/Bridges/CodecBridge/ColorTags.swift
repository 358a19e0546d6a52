/// A colour space that a file states by numbers, and not by an ICC profile.
package struct ColorTags: Equatable, Sendable {
  package typealias Chromaticity = SIMD2<Double>

  package struct Primaries: Equatable, Sendable {
    package static let sRGB: Primaries = Primaries([0.64, 0.33], [0.3, 0.6], [0.15, 0.06])
    package static let adobeRGB: Primaries = Primaries([0.64, 0.33], [0.21, 0.71], [0.15, 0.06])
    static let displayP3: Primaries = Primaries([0.68, 0.32], [0.265, 0.69], [0.15, 0.06])
    static let cinemaP3: Primaries = Primaries(
      [0.68, 0.32], [0.265, 0.69], [0.15, 0.06], white: [0.314, 0.351])
    static let bt2020: Primaries = Primaries([0.708, 0.292], [0.17, 0.797], [0.131, 0.046])

    /// Red, green, blue and white.
    package let points: [Chromaticity]

    package init(
      _ red: Chromaticity, _ green: Chromaticity, _ blue: Chromaticity,
      white: Chromaticity = [0.3127, 0.329]
    ) {
      points = [red, green, blue, white]
    }
  }

  package enum Transfer: Equatable, Sendable {
    case sRGB, linear
    case gamma(Double)
    /// The two curves of HDR in ITU-R BT.2100.
    case pq, hlg
  }

  package let primaries: Primaries
  package let transfer: Transfer

  /// Nil for what is sRGB, give or take rounding, and so needs no conversion.
  package init?(primaries: Primaries, transfer: Transfer) {
    let hasUsualPrimaries = zip(primaries.points, Primaries.sRGB.points).allSatisfy {
      max(abs($0.x - $1.x), abs($0.y - $1.y)) < 0.005
    }
    var hasUsualCurve = transfer == .sRGB
    if case .gamma(let gamma) = transfer { hasUsualCurve = abs(gamma - 2.2) < 0.05 }
    guard !hasUsualPrimaries || !hasUsualCurve else { return nil }
    self.primaries = primaries
    self.transfer = transfer
  }

  /// From the code points of ITU-T H.273. As in browsers, the curves of television count as sRGB's,
  /// and so does what is unspecified.
  package init?(primariesCode: some BinaryInteger, transferCode: some BinaryInteger) {
    let primaries: [Int: Primaries] = [9: .bt2020, 11: .cinemaP3, 12: .displayP3]
    let transfers: [Int: Transfer] = [
      4: .gamma(2.2), 5: .gamma(2.8), 8: .linear, 16: .pq, 17: .gamma(2.6), 18: .hlg,
    ]
    self.init(
      primaries: primaries[Int(clamping: primariesCode)] ?? .sRGB,
      transfer: transfers[Int(clamping: transferCode)] ?? .sRGB)
  }

  package var isHDR: Bool { transfer == .pq || transfer == .hlg }
}
