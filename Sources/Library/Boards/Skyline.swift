import DragDrop
import Glibc

/// Packs rectangles one by one, each as far up as it can go.
struct Skyline {
  /// A place further right must be higher by this share of a rectangle's height. Pictures of almost one height
  /// then fill their rows from the left.
  private static let leastRise: Double = 0.2

  /// How far down the rectangles reach, from left to right. Each step ends where the next begins.
  private var steps: [(x: Double, y: Double)] = [(0, 0)]
  private let width: Double

  /// The indices in the order that packs best. Rectangles of about one height keep their order.
  static func highestFirst(_ rects: [Rect]) -> [Int] {
    let heightClasses = rects.map { (8 * log2($0.height)).rounded() }
    return rects.indices.sorted { heightClasses[$0] > heightClasses[$1] }
  }

  /// Their new places, from the origin on. A few rectangles waste much of a width that is a little too small, so
  /// several widths are tried, and the one is taken that a view of this shape shows largest.
  static func pack(_ rects: [Rect], in order: [Int], gap: Double, aspectRatio: Double) -> [Rect] {
    let area = rects.reduce(0) { $0 + ($1.width + gap) * ($1.height + gap) }
    let widest = (rects.map(\.width).max() ?? 0) + gap
    let least = (1.1 * area * aspectRatio).squareRoot()
    let factors: [Double] = rects.count > 200 ? [1] : [1, 1.1, 1.2, 1.35, 1.5, 1.75, 2]
    func size(of packed: [Rect]) -> Double {
      packed.union.map { max($0.width, $0.height * aspectRatio) } ?? 0
    }
    let trials = factors.map { pack(rects, in: order, gap: gap, width: max($0 * least, widest)) }
    return trials.min { size(of: $0) < size(of: $1) } ?? rects
  }

  private static func pack(_ rects: [Rect], in order: [Int], gap: Double, width: Double) -> [Rect] {
    var skyline = Skyline(width: width)
    var packed = rects
    for index in order {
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
      if y + Self.leastRise * height < best.y { best = (start..<end, y) }
    }
    let x = steps[best.covered.lowerBound].x
    let rest = (x: x + length, y: steps[max(best.covered.upperBound - 1, 0)].y)
    let isFlush = steps.dropFirst(best.covered.upperBound).first?.x == rest.x
    steps.replaceSubrange(best.covered, with: [(x, best.y + height)] + (isFlush ? [] : [rest]))
    return Point(x: x, y: best.y)
  }
}
