import PixelGeometry

/// The part of a picture that is decoded for a zoomed view: what is seen and its surroundings, within
/// a budget of pixels.
package struct SharpPart: Hashable, Sendable {
  /// In pixels of the upright original.
  package let area: PixelArea
  /// A power of two.
  package let scale: Double

  /// `zoom` is 1 at 100%. What is `seen` is always included, even beyond the budget.
  package init(around seen: PixelArea, in whole: PixelArea, zoom: Double, budget: Int) {
    scale = Self.scale(for: zoom)
    let affordable = Double(budget) / (scale * scale)
    // A picture that nearly fits is taken whole, so that panning never decodes it again.
    guard whole.size.area > 1.6 * affordable else {
      area = whole
      return
    }
    let growth = max((affordable / seen.size.area).squareRoot(), 1)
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
    area.contains(seen) && (1...2).contains(scale / Self.scale(for: zoom))
  }

  /// A drawing can be rendered larger than its size, so this may be above 1.
  private static func scale(for zoom: Double) -> Double {
    var scale = 16.0
    while scale / 2 >= zoom * 0.99 { scale /= 2 }
    return scale
  }
}
