/// A small picture in grey, as a summed-area table: the mean of any rectangle costs the same. Places are
/// fractions of the width and the height, since its pixels are squashed to a square.
package struct GreyPicture: Sendable {
  /// A rectangle. The whole picture is 0 to 1 on both axes.
  struct Area {
    var origin: SIMD2<Float> = .zero
    var size: SIMD2<Float> = .one
  }

  /// Where a box starts and ends along one axis, in pixels.
  private typealias Extent = (start: Float, end: Float)

  /// A border's pixels differ from the corner's by at most this much.
  private static let borderTolerance: Int = 12

  /// The width over the height that it had before it was squashed.
  let aspectRatio: Float

  private var side: Int { Miniature.side }
  private let pixels: [UInt8]

  private let rgb: [UInt8]
  /// For each corner between pixels, the sum of the pixels above it and to its left. They are taken
  /// from mid-grey, which keeps the sums within what a `Float` holds exactly.
  private let sums: [Float]

  /// `rgb` must be a `Miniature`'s.
  package init(rgb: [UInt8], aspectRatio: Float) {
    let side = Miniature.side
    let pixels = Self.pixels(ofRGB: rgb)
    self.pixels = pixels

    self.rgb = rgb
    self.aspectRatio = aspectRatio
    var sums = [Float](repeating: 0, count: (side + 1) * (side + 1))
    for y in 0..<side {
      var row: Float = 0
      for x in 0..<side {
        row += Float(pixels[y * side + x]) - 128
        sums[(y + 1) * (side + 1) + x + 1] = sums[y * (side + 1) + x + 1] + row
      }
    }
    self.sums = sums
  }

  /// The grey values of RGB pixels.
  private static func pixels(ofRGB rgb: [UInt8]) -> [UInt8] {
    stride(from: 0, to: rgb.count - 2, by: 3).map { start in
      let color = SIMD3<Int>(truncatingIfNeeded: SIMD3(rgb[start], rgb[start + 1], rgb[start + 2]))
      return UInt8((color &* SIMD3(77, 150, 29)).wrappedSum() >> 8)
    }
  }

  /// What lies inside a plain border, or all of it if little else is there.
  var content: Area {
    let corner = Int(pixels[0])
    func isContent(_ index: Int) -> Bool { abs(Int(pixels[index]) - corner) > Self.borderTolerance }
    let rows = (0..<side).filter { y in (0..<side).contains { isContent(y * side + $0) } }
    let columns = (0..<side).filter { x in (0..<side).contains { isContent($0 * side + x) } }
    guard let top = rows.first, let bottom = rows.last, let left = columns.first,
      let right = columns.last,
      min(bottom - top, right - left) > side / 4
    else { return Area() }
    return Area(
      origin: SIMD2(Float(left), Float(top)) / Float(side),
      size: SIMD2(Float(right + 1 - left), Float(bottom + 1 - top)) / Float(side))
  }

  /// Lays a grid over an area, and gives row by row the mean of a box around each cell. `reach` is the
  /// side of the boxes in cells.
  func means(of area: Area, cells: SIMD2<Int>, reach: Float = 1) -> [Float] {
    let columns = extents(from: area.origin.x, length: area.size.x, count: cells.x, reach: reach)
    let rows = extents(from: area.origin.y, length: area.size.y, count: cells.y, reach: reach)
    var means: [Float] = []
    means.reserveCapacity(cells.x * cells.y)
    var band = [Float](repeating: 0, count: side + 1)
    for row in rows {
      fill(&band, between: row)
      for column in columns {
        let sum = value(in: band, at: column.end) - value(in: band, at: column.start)
        means.append(sum / ((column.end - column.start) * (row.end - row.start)))
      }
    }
    return means
  }

  /// What the grey leaves out: for each cell of a grid, red less green and blue less green at its middle.
  func tints(of area: Area, cells: Int, isMirrored: Bool) -> [Float] {
    (0..<(cells * cells)).flatMap { cell -> [Float] in
      let column = isMirrored ? cells - 1 - cell % cells : cell % cells
      let place =
        area.origin + area.size * (SIMD2(Float(column), Float(cell / cells)) + 0.5) / Float(cells)
      let pixel = SIMD2<Int>(place * Float(side), rounding: .down).clamped(
        lowerBound: .zero, upperBound: SIMD2(repeating: side - 1))
      let start = 3 * (pixel.y * side + pixel.x)
      return [start, start + 2].map { Float(rgb[$0]) - Float(rgb[start + 1]) }
    }
  }

  /// Boxes stay inside the picture, and are never empty.
  private func extents(from origin: Float, length: Float, count: Int, reach: Float) -> [Extent] {
    let cell = length * Float(side) / Float(count)
    let half = max(cell * reach, 1) / 2
    return (0..<count).map { index in
      let centre = min(max(origin * Float(side) + (Float(index) + 0.5) * cell, 0), Float(side))
      return (max(centre - half, 0), min(centre + half, Float(side)))
    }
  }

  /// Gives `band` the running sum, from the left, of the pixels between two heights.
  private func fill(_ band: inout [Float], between rows: Extent) {
    let (top, topPart) = split(rows.start)
    let (bottom, bottomPart) = split(rows.end)
    let length = side + 1
    for x in 0..<length {
      let above = sums[top * length + x]
      let below = sums[bottom * length + x]
      let upper = topPart * (sums[(top + 1) * length + x] - above)
      let lower = bottomPart * (sums[(bottom + 1) * length + x] - below)
      band[x] = below - above + lower - upper
    }
  }

  private func value(in band: [Float], at place: Float) -> Float {
    let (index, part) = split(place)
    return band[index] + part * (band[index + 1] - band[index])
  }

  /// The pixel in which a place lies, and how far into it.
  private func split(_ place: Float) -> (index: Int, part: Float) {
    let index = min(Int(place), side - 1)
    return (index, place - Float(index))
  }
}
