/// How far a view scrolls while a drag rests near its top or bottom edge.
package struct AutoScroller {
  private static let edgeHeight: Double = 80
  /// Points a second at the very edge, once the pointer has settled there.
  private static let baseSpeed: Double = 1100
  private static let topSpeed: Double = 60_000
  /// The rest before scrolling starts, so that a pointer which only crosses the edge scrolls nothing.
  private static let restSeconds: Double = 0.25
  /// A pointer that moves further than this is not resting.
  private static let tolerance: Double = 8
  /// How long the speed takes to rise to `baseSpeed`.
  private static let rampSeconds: Double = 0.5
  /// After this long at the edge, the speed rises on towards `topSpeed`.
  private static let boostAfterSeconds: Double = 1.5

  /// How far the pointer is into an edge's zone: -1 at the top, 1 at the bottom, and 0 away from
  /// both.
  private var depth: Double = 0
  /// The time since the pointer came to rest near this edge.
  private var seconds: Double = 0
  private var restingPoint: Point = .zero

  package init() {}

  /// -1 for up, 1 for down, and 0 away from both edges.
  package var direction: Double {
    if depth == 0 { return 0 }
    return depth < 0 ? -1 : 1
  }

  /// Takes the pointer's position in the view.
  package mutating func aim(at point: Point, viewHeight: Double) {
    let edge: Double = max(min(Self.edgeHeight, viewHeight / 5), 1)
    let top: Double = min(max(1 - point.y / edge, 0), 1)
    let bottom: Double = min(max(1 - (viewHeight - point.y) / edge, 0), 1)
    let isPassing: Bool =
      seconds < Self.restSeconds && point.distance(to: restingPoint) > Self.tolerance
    if isPassing || (bottom - top) * depth <= 0 {
      seconds = 0
      restingPoint = point
    }
    depth = bottom - top
  }

  /// The distance to scroll in a frame: more the deeper the pointer is, and the longer it stays.
  package mutating func advance(by elapsed: Double) -> Double {
    seconds += elapsed
    let ramp: Double = min(max((seconds - Self.restSeconds) / Self.rampSeconds, 0), 1)
    let overtime: Double = max(seconds - Self.boostAfterSeconds, 0) * abs(depth)
    let speed: Double = Self.baseSpeed * depth * depth * ramp * (1 + overtime * overtime)
    return direction * min(speed, Self.topSpeed) * elapsed
  }
}
