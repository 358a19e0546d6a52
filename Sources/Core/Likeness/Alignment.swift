/// Looks for the middle of one picture in another: at any size down to about half, at any place, and mirrored.
package struct Alignment {
  package enum Verdict: Codable, Comparable, Sendable {
    case different, probable, same
  }

  private typealias Area = GreyPicture.Area

  /// Where the middle may lie in the whole.
  private struct Placement {
    var area: Area
    var isMirrored: Bool
    var correlation: Float
  }

  /// The margin leaves out borders, captions and most watermarks.
  private static let middle: Area = Area(
    origin: SIMD2(repeating: 0.15), size: SIMD2(repeating: 0.7))
  private static let scales: [Float] = Array(sequence(first: 1.1) { $0 / 1.06 }.prefix(13))
  /// How many cells, across and down, the middle has in the search, in the refining and in the verdict.
  private static let coarseCells: Int = 16
  private static let fineCells: Int = 48
  private static let finalCells: Int = 96

  private static let tileCells: Int = 12
  /// Below this correlation in the search, refining would not make the pictures alike.
  private static let leastPromise: Float = 0.45
  /// Below this contrast, in grey values, a picture is plain and resembles nothing.
  private static let leastContrast: Float = 0.3

  /// Below this mean difference between the channels, a picture is too near to grey for its hues to count.
  private static let leastTint: Float = 10

  private let part: GreyPicture
  private let whole: GreyPicture

  package static func verdict(on one: GreyPicture, and other: GreyPicture) -> Verdict {
    let searches = [Alignment(part: one, whole: other), Alignment(part: other, whole: one)]
    // Most copies are only resized, and the search may miss that place among lines of text.
    var best = searches[0].verdict(on: Placement(area: middle, isMirrored: false, correlation: 0))
    for search in searches where best != .same {
      guard let found = search.bestPlacement(), found.correlation >= leastPromise else { continue }
      best = max(best, search.verdict(on: search.refined(found)))
    }
    return best
  }

  /// Tries every scale and every place on a coarse grid.
  private func bestPlacement() -> Placement? {
    let cells = Self.coarseCells
    let patterns = [false, true].map { pattern(cells: cells, isMirrored: $0) }
    let ratio = part.aspectRatio / whole.aspectRatio
    let fitted: SIMD2<Float> = ratio > 1 ? SIMD2(1, 1 / ratio) : SIMD2(ratio, 1)
    // A strip is no copy of a picture, and its grid would be huge.
    guard fitted.min() > 0.4 else { return nil }

    var best: Placement?
    for scale in Self.scales {
      let size = fitted * Self.middle.size * scale
      let cell = size / Float(cells)
      let grid = SIMD2<Int>(1 / cell, rounding: .down)
      let field = Self.details(of: whole, in: Area(size: cell * SIMD2(grid)), cells: grid)
      for y in 0...(grid.y - cells) {
        for x in 0...(grid.x - cells) {
          let window = Self.window(of: field, width: grid.x, at: SIMD2(x, y), cells: cells)
          let length = max(window.dot(window).squareRoot(), Self.leastContrast * Float(cells))
          for (pattern, isMirrored) in zip(patterns, [false, true]) {
            let correlation = window.dot(pattern) / length
            guard correlation > best?.correlation ?? 0 else { continue }
            let area = Area(origin: cell * SIMD2(Float(x), Float(y)), size: size)
            best = Placement(area: area, isMirrored: isMirrored, correlation: correlation)
          }
        }
      }
    }
    return best
  }

  /// Moves and resizes a placement in ever smaller steps, for as long as it improves.
  private func refined(_ start: Placement) -> Placement {
    let pattern = pattern(cells: Self.fineCells, isMirrored: start.isMirrored)
    var best = start
    best.correlation = correlation(of: pattern, in: start.area, cells: Self.fineCells)
    var step = 0.3 / Float(Self.coarseCells)
    while step > 0.1 / Float(Self.finalCells) {
      let before = best.correlation
      for area in Self.neighbours(of: best.area, step: step) {
        let correlation = correlation(of: pattern, in: area, cells: Self.fineCells)
        if correlation > best.correlation { (best.area, best.correlation) = (area, correlation) }
      }
      if best.correlation < before + 0.001 { step /= 2 }
    }
    return best
  }

  /// A watermark spoils a few tiles and leaves the rest alone. Two screenshots with one layout may
  /// correlate as well as that, but differ a little in every tile.
  private func verdict(on placement: Placement) -> Verdict {
    let cells = Self.finalCells
    let pattern = pattern(cells: cells, isMirrored: placement.isMirrored)
    let found = Self.details(of: whole, in: placement.area, cells: SIMD2(repeating: cells)).centred
      .normalized
    let overall = found.dot(pattern)
    guard overall >= 0.75 else { return overall >= 0.55 ? .probable : .different }

    let corners = stride(from: 0, to: cells, by: Self.tileCells)
    let tiles = corners.flatMap { y in
      corners.map { x in
        [pattern, found].map {
          Self.window(of: $0, width: cells, at: SIMD2(x, y), cells: Self.tileCells)
        }
      }
    }
    // Nearly plain tiles hold only noise.
    let leastEnergy = 0.2 / Float(tiles.count)
    let detailed = tiles.filter { max($0[0].dot($0[0]), $0[1].dot($0[1])) > leastEnergy }
    let agreeing = detailed.count { $0[0].normalized.dot($0[1].normalized) >= 0.95 }
    let isSame = Float(agreeing) >= 0.75 * Float(detailed.count) && !isRecolored(at: placement)
    return isSame ? .same : .probable
  }

  /// One design in two colours makes two pictures, but a grey copy is only a lesser one.
  private func isRecolored(at placement: Placement) -> Bool {
    let own = part.tints(of: Self.middle, cells: Self.coarseCells, isMirrored: placement.isMirrored)
    let other = whole.tints(of: placement.area, cells: Self.coarseCells, isMirrored: false)
    let haveColor = [own, other].allSatisfy {
      ($0.dot($0) / Float($0.count)).squareRoot() > Self.leastTint
    }
    return haveColor && own.normalized.dot(other.normalized) < 0.7
  }

  /// The details of the part's middle, with a length of 1, or zeros if it is plain.
  private func pattern(cells: Int, isMirrored: Bool) -> [Float] {
    let details = Self.details(of: part, in: Self.middle, cells: SIMD2(repeating: cells)).centred
    guard details.dot(details).squareRoot() > Self.leastContrast * Float(cells) else {
      return details.map { _ in 0 }
    }
    let rows = (0..<cells).map { details[($0 * cells)...].prefix(cells) }
    return (isMirrored ? rows.flatMap { $0.reversed() } : details).normalized
  }

  private func correlation(of pattern: [Float], in area: Area, cells: Int) -> Float {
    Self.details(of: whole, in: area, cells: SIMD2(repeating: cells)).centred.normalized.dot(
      pattern)
  }

  /// A band-pass filter: noise and the broad distribution of light are both left out.
  private static func details(of picture: GreyPicture, in area: Area, cells: SIMD2<Int>) -> [Float]
  {
    picture.means(of: area, cells: cells, reach: 2).subtracting(
      picture.means(of: area, cells: cells, reach: 6))
  }

  private static func window(of field: [Float], width: Int, at corner: SIMD2<Int>, cells: Int)
    -> [Float]
  {
    var window: [Float] = []
    window.reserveCapacity(cells * cells)
    for y in corner.y..<(corner.y + cells) {
      window += field[(y * width + corner.x)...].prefix(cells)
    }
    return window
  }

  /// The area moved, and grown about its centre, along each axis in both directions.
  private static func neighbours(of area: Area, step: Float) -> [Area] {
    [SIMD2(step, 0), SIMD2(-step, 0), SIMD2(0, step), SIMD2(0, -step)].flatMap { direction in
      let change = direction * area.size
      return [
        Area(origin: area.origin + change, size: area.size),
        Area(origin: area.origin - change, size: area.size + 2 * change),
      ]
    }
  }
}
