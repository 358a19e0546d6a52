import DragDrop
import GalleryModel
import Glibc

package enum Axis: Sendable {
  case horizontal, vertical

  package func point(_ length: Double) -> Point {
    self == .horizontal ? Point(x: length, y: 0) : Point(x: 0, y: length)
  }
}

/// An edge or a middle line of a rectangle.
package enum Edge: String, CaseIterable, Sendable {
  case left, centre, right, top, middle, bottom

  package var axis: Axis { [.left, .centre, .right].contains(self) ? .horizontal : .vertical }

  func position(in rect: Rect) -> Double {
    switch self {
    case .left: rect.x
    case .centre: rect.center.x
    case .right: rect.maxX
    case .top: rect.y
    case .middle: rect.center.y
    case .bottom: rect.maxY
    }
  }
}

/// The ways to tidy some items. Each gives their new placements.
extension [BoardItem] {
  package func aligned(to edge: Edge) -> BoardChange {
    guard let line = extent.map(edge.position) else { return [:] }
    return changing { $0.placement.moved(by: edge.axis.point(line - edge.position(in: $0.bounds))) }
  }

  /// Makes the gaps equal. Items that do not fit between the outermost spread out, with `leastGap` between them.
  package func distributed(along axis: Axis, leastGap: Double) -> BoardChange {
    let (start, middle, end): (Edge, Edge, Edge) =
      axis == .horizontal ? (.left, .centre, .right) : (.top, .middle, .bottom)
    guard count > 1, let extent else { return [:] }
    let length: (Rect) -> Double = { end.position(in: $0) - start.position(in: $0) }
    let gap = (length(extent) - reduce(0) { $0 + length($1.bounds) }) / Double(count - 1)
    var next = start.position(in: extent)
    return sorted { middle.position(in: $0.bounds) < middle.position(in: $1.bounds) }.changing {
      item in
      defer { next += length(item.bounds) + (gap < 0 ? leastGap : gap) }
      return item.placement.moved(by: axis.point(next - start.position(in: item.bounds)))
    }
  }

  /// Gives the pictures their median height.
  package func ofOneHeight() -> BoardChange {
    guard let height = usualHeight else { return [:] }
    return filter { $0.key.picture != nil }.changing {
      $0.placement.scaled(by: height / $0.box.rect.height, around: $0.placement.center)
    }
  }

  /// Lays them close together in about this shape, at their own sizes. Each section is a block of its own, so
  /// that no frames overlap.
  package func packed(gap: Double, aspectRatio: Double) -> BoardChange {
    guard let extent else { return [:] }
    let ordered = inReadingOrder
    let bySection = Dictionary(grouping: ordered, by: \.section)
    var seen: Set<SectionID?> = []
    let blocks = ordered.map(\.section).filter { seen.insert($0).inserted }.map { section in
      let members = bySection[section] ?? []
      return (
        members: members,
        rects: Skyline.pack(members.map(\.bounds), gap: gap, aspectRatio: aspectRatio)
      )
    }
    let roomForLabels = 7 * gap
    let places = Skyline.pack(
      blocks.compactMap(\.rects.union), gap: roomForLabels, aspectRatio: aspectRatio)
    var change: BoardChange = [:]
    for (block, place) in zip(blocks, places) {
      let corner = Point(x: extent.x + place.x, y: extent.y + place.y)
      for (item, rect) in zip(block.members, block.rects) {
        change[item.key] = item.placement.moved(by: corner + rect.center - item.bounds.center)
      }
    }
    return change
  }

  /// Keeps their order among themselves.
  package func stacked(from firstLayer: Int) -> BoardChange {
    var layer = firstLayer
    return changing { item in
      var placement = item.placement
      placement.layer = layer
      layer += 1
      return placement
    }
  }
}

/// Packs rectangles, the highest first, each as far up as it can go.
private struct Skyline {
  /// How far down the rectangles reach, from left to right. Each step ends where the next begins.
  private var steps: [(x: Double, y: Double)] = [(0, 0)]
  private let width: Double

  /// Their new places, from the origin on. A few rectangles waste much of a width that is a little too small, so
  /// several widths are tried, and the one is taken that a view of this shape shows largest.
  static func pack(_ rects: [Rect], gap: Double, aspectRatio: Double) -> [Rect] {
    let area = rects.reduce(0) { $0 + ($1.width + gap) * ($1.height + gap) }
    let widest = (rects.map(\.width).max() ?? 0) + gap
    let least = (1.1 * area * aspectRatio).squareRoot()
    let factors: [Double] = rects.count > 200 ? [1] : [1, 1.1, 1.2, 1.35, 1.5, 1.75, 2]
    func size(of packed: [Rect]) -> Double {
      packed.union.map { max($0.width, $0.height * aspectRatio) } ?? 0
    }
    let trials = factors.map { pack(rects, gap: gap, width: max($0 * least, widest)) }
    return trials.min { size(of: $0) < size(of: $1) } ?? rects
  }

  /// Those of about one height keep their order.
  private static func pack(_ rects: [Rect], gap: Double, width: Double) -> [Rect] {
    let heightClasses = rects.map { (8 * log2($0.height)).rounded() }
    var skyline = Skyline(width: width)
    var packed = rects
    for index in rects.indices.sorted(by: { heightClasses[$0] > heightClasses[$1] }) {
      let corner = skyline.place(width: rects[index].width + gap, height: rects[index].height + gap)
      (packed[index].x, packed[index].y) = (corner.x, corner.y)
    }
    return packed
  }

  private init(width: Double) {
    self.width = width
  }

  private mutating func place(width length: Double, height: Double) -> Point {
    var best = (covered: 0..<steps.count, y: Double.infinity)
    for start in steps.indices where start == 0 || steps[start].x + length <= width {
      let end = steps[start...].firstIndex { $0.x >= steps[start].x + length } ?? steps.count
      let y = steps[start..<end].lazy.map(\.y).max() ?? 0
      if y < best.y { best = (start..<end, y) }
    }
    let x = steps[best.covered.lowerBound].x
    let rest = (x: x + length, y: steps[max(best.covered.upperBound - 1, 0)].y)
    let isFlush = steps.dropFirst(best.covered.upperBound).first?.x == rest.x
    steps.replaceSubrange(best.covered, with: [(x, best.y + height)] + (isFlush ? [] : [rest]))
    return Point(x: x, y: best.y)
  }
}
