/// A picture's main colours, the most frequent first.
package struct Palette: Codable, Equatable, Sendable {
  package struct Swatch: Codable, Equatable, Sendable {
    /// `0xRRGGBB`.
    package let color: UInt32
    /// The part of the picture that it covers, from 0 to 1.
    package let share: Float
  }

  /// The side of the square that a picture is squashed to for its palette.
  package static let side: Int = 56
  package static let mostSwatches: Int = 8

  /// Lightness counts half, or the shades of one hue would take all the swatches.
  private static let weights: SIMD3<Float> = SIMD3(0.5, 1, 1)
  /// Colours that are closer than this are not told apart.
  private static let leastDistance: Float = 0.03
  private static let leastShare: Float = 0.004
  private static let rounds: Int = 8

  package let swatches: [Swatch]

  /// Clusters the pixels by k-means. Those that are mostly see-through do not count.
  package init(rgba: [UInt8]) {
    let opaque = stride(from: 0, to: rgba.count - 3, by: 4).filter { rgba[$0 + 3] >= 128 }
    let colors = opaque.map { OKLab(rgb: Self.color(at: $0, in: rgba)) }

    var clusters = Self.clusters(of: colors, around: Self.seeds(among: colors))
    for _ in 1..<Self.rounds {
      clusters = Self.clusters(of: colors, around: clusters.map(\.centre))
    }
    let all = clusters.map {
      Swatch(color: $0.centre.rgb, share: Float($0.count) / Float(colors.count))
    }
    swatches = all.filter { $0.share >= Self.leastShare }.sorted { $0.share > $1.share }
  }

  /// Reads what `stored` gave.
  package init(stored bytes: [UInt8]) {
    swatches = stride(from: 0, to: bytes.count - 3, by: 4).map {
      Swatch(
        color: Self.color(at: $0, in: bytes),
        share: Float(bytes[$0 + 3]) / 255)
    }
  }

  /// Four bytes for each swatch: red, green, blue and the share.
  package var stored: [UInt8] {
    swatches.prefix(Self.mostSwatches).flatMap { swatch in
      [16, 8, 0].map { UInt8(truncatingIfNeeded: swatch.color >> $0) }
        + [UInt8((min(max(swatch.share, 0), 1) * 255).rounded())]
    }
  }

  private static func color(at start: Int, in bytes: [UInt8]) -> UInt32 {
    bytes[start..<(start + 3)].reduce(0) { $0 << 8 | UInt32($1) }
  }

  /// Each seed is the colour farthest from those before it, so a small accent gets a swatch too.
  private static func seeds(among colors: [OKLab]) -> [OKLab] {
    guard !colors.isEmpty else { return [] }
    var seeds = [colors[colors.count / 2]]
    var distances = [Float](repeating: .infinity, count: colors.count)
    while seeds.count < mostSwatches, let latest = seeds.last {
      var farthest = 0
      for index in colors.indices {
        distances[index] = min(
          distances[index], colors[index].squaredDistance(to: latest, weights: weights))
        if distances[index] > distances[farthest] { farthest = index }
      }
      guard distances[farthest] > leastDistance * leastDistance else { break }
      seeds.append(colors[farthest])
    }
    return seeds
  }

  private static func clusters(of colors: [OKLab], around centres: [OKLab]) -> [(
    centre: OKLab, count: Int
  )] {
    var sums = [SIMD3<Float>](repeating: .zero, count: centres.count)
    var counts = [Int](repeating: 0, count: centres.count)
    for color in colors {
      var nearest = (index: 0, distance: Float.infinity)
      for index in centres.indices {
        let distance = color.squaredDistance(to: centres[index], weights: weights)
        if distance < nearest.distance { nearest = (index, distance) }
      }
      sums[nearest.index] += color.components
      counts[nearest.index] += 1
    }
    return zip(sums, counts).filter { $1 > 0 }.map { (OKLab(components: $0 / Float($1)), $1) }
  }
}
