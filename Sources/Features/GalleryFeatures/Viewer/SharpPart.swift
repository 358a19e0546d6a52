import PixelGeometry

/// The part of a picture that is decoded for a zoomed view: what is seen and its surroundings, within
/// a budget of pixels.
package struct SharpPart: Hashable, Sendable {
  /// The part is at least this much wider and higher than what is seen, or every pan would decode it again.
  private static let leastGrowth: Double = 1.25

  /// In pixels of the upright original.
  package let area: PixelArea
  /// A power of two, unless that would leave no room for a margin.
  package let scale: Double

  /// `zoom` is 1 at 100%. What is `seen` is always included, even beyond the budget.
  package init(around seen: PixelArea, in whole: PixelArea, zoom: Double, budget: Int) {
    let plain = Self.powerOfTwo(for: zoom)
    let leastArea = seen.size.area * Self.leastGrowth * Self.leastGrowth
    scale = leastArea * plain * plain <= Double(budget) ? plain : min(zoom, plain)
    let affordable = Double(budget) / (scale * scale)
    // A picture that nearly fits is taken whole, so that panning never decodes it again.
    guard whole.size.area > 1.6 * affordable else {
      area = whole
      return
    }
    let growth = max((affordable / seen.size.area).squareRoot(), Self.leastGrowth)
    let width = min(Int(Double(seen.width) * growth), whole.width)
    let height = min(Int(Double(seen.height) * growth), whole.height)
    area = PixelArea(
      x: min(max(seen.x - (width - seen.width) / 2, whole.x), whole.maxX - width),
      y: min(max(seen.y - (height - seen.height) / 2, whole.y), whole.maxY - height),
      width: width, height: height)
  }

  package var size: PixelSize { area.size.scaled(by: scale) }

  /// Whether it is as good as a new one would be.
  package func serves(_ seen: PixelArea, zoom: Double) -> Bool {
    area.contains(seen) && (zoom * 0.99...2 * Self.powerOfTwo(for: zoom)).contains(scale)
  }

  /// A drawing can be rendered larger than its size, so this may be above 1.
  private static func powerOfTwo(for zoom: Double) -> Double {
    var scale = 16.0
    while scale / 2 >= zoom * 0.99 { scale /= 2 }
    return scale
  }
}
