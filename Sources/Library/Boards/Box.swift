import DragDrop
import Glibc

/// A rectangle that is turned about its centre.
package struct Box: Equatable, Sendable {
  /// Where it would lie if it were not turned.
  package var rect: Rect
  /// In degrees, clockwise.
  package var angle: Double

  package init(_ rect: Rect, angle: Double = 0) {
    self.rect = rect
    self.angle = angle
  }

  /// Clockwise from the one that is at the top left before the turn.
  package var corners: [Point] {
    [(rect.x, rect.y), (rect.maxX, rect.y), (rect.maxX, rect.maxY), (rect.x, rect.maxY)].map {
      turned(Point(x: $0, y: $1))
    }
  }

  /// The least upright rectangle around it.
  package var bounds: Rect { angle == 0 ? rect : Rect(around: corners) }

  package func turned(_ point: Point) -> Point { point.turned(by: angle, around: rect.center) }

  package func unturned(_ point: Point) -> Point { point.turned(by: -angle, around: rect.center) }

  package func contains(_ point: Point) -> Bool { rect.contains(unturned(point)) }

  package func intersects(_ other: Rect) -> Bool {
    bounds.intersects(other) && rect.intersects(unturnedBounds(of: other))
  }

  /// The least rectangle around another, as this one would see it if it were not turned.
  package func unturnedBounds(of other: Rect) -> Rect {
    angle == 0 ? other : Rect(around: Box(other).corners.map(unturned))
  }
}

extension Point {
  package func turned(by degrees: Double, around pivot: Point) -> Point {
    guard degrees != 0 else { return self }
    let (sine, cosine) = (sin(degrees * .pi / 180), cos(degrees * .pi / 180))
    let (across, down) = (x - pivot.x, y - pivot.y)
    return Point(
      x: pivot.x + across * cosine - down * sine, y: pivot.y + across * sine + down * cosine)
  }

  /// The direction in which it lies from a pivot, in degrees clockwise from the right.
  package func bearing(from pivot: Point) -> Double { atan2(y - pivot.y, x - pivot.x) * 180 / .pi }

  package static func - (left: Point, right: Point) -> Point {
    Point(x: left.x - right.x, y: left.y - right.y)
  }

  package static func + (left: Point, right: Point) -> Point {
    Point(x: left.x + right.x, y: left.y + right.y)
  }

  package static func * (point: Point, factor: Double) -> Point {
    Point(x: point.x * factor, y: point.y * factor)
  }
}

extension Rect {
  package func union(_ other: Rect) -> Rect {
    Rect(
      corner: Point(x: min(x, other.x), y: min(y, other.y)),
      opposite: Point(x: max(maxX, other.maxX), y: max(maxY, other.maxY)))
  }

  package func offset(by shift: Point) -> Rect { offset(x: shift.x, y: shift.y) }

  fileprivate init(around points: [Point]) {
    self = points.map { Rect(corner: $0, opposite: $0) }.union ?? .zero
  }
}

extension Sequence<Rect> {
  /// Nil if there are none.
  package var union: Rect? { reduce(nil) { $0?.union($1) ?? $1 } }
}
