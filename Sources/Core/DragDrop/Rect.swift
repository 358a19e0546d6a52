public struct Rect: Hashable, Sendable {
  public var x: Double
  public var y: Double
  public var width: Double
  public var height: Double

  public init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }
}

extension Rect {
  package static let zero: Rect = Rect(x: 0, y: 0, width: 0, height: 0)

  package init(center: Point, width: Double, height: Double) {
    self.init(x: center.x - width / 2, y: center.y - height / 2, width: width, height: height)
  }

  package init(corner: Point, opposite: Point) {
    self.init(
      x: min(corner.x, opposite.x), y: min(corner.y, opposite.y),
      width: abs(corner.x - opposite.x), height: abs(corner.y - opposite.y))
  }

  package var maxX: Double { x + width }
  package var maxY: Double { y + height }
  package var center: Point { Point(x: x + width / 2, y: y + height / 2) }

  package func contains(_ point: Point) -> Bool {
    point.x >= x && point.x < maxX && point.y >= y && point.y < maxY
  }

  package func intersects(_ other: Rect) -> Bool {
    x < other.maxX && other.x < maxX && y < other.maxY && other.y < maxY
  }

  package func intersection(_ other: Rect) -> Rect? {
    guard intersects(other) else { return nil }
    return Rect(
      corner: Point(x: max(x, other.x), y: max(y, other.y)),
      opposite: Point(x: min(maxX, other.maxX), y: min(maxY, other.maxY)))
  }

  /// The nearest rectangle whose edges lie between the pixels of a screen with this scale.
  package func snapped(scale: Double) -> Rect {
    func snap(_ value: Double) -> Double { (value * scale).rounded() / scale }
    return Rect(
      corner: Point(x: snap(x), y: snap(y)), opposite: Point(x: snap(maxX), y: snap(maxY)))
  }

  /// The distance from the nearest edge, or zero for a point inside.
  package func distance(to point: Point) -> Double {
    point.distance(to: Point(x: min(max(point.x, x), maxX), y: min(max(point.y, y), maxY)))
  }

  package func offset(x dx: Double = 0, y dy: Double = 0) -> Rect {
    Rect(x: x + dx, y: y + dy, width: width, height: height)
  }

  package func inset(by amount: Double) -> Rect {
    Rect(center: center, width: width - 2 * amount, height: height - 2 * amount)
  }

  package func scaled(by factor: Double, around pivot: Point) -> Rect {
    Rect(
      x: pivot.x + (x - pivot.x) * factor, y: pivot.y + (y - pivot.y) * factor,
      width: width * factor, height: height * factor)
  }

  /// The largest centred rectangle of this shape that lies inside.
  package func fitting(aspectRatio: Double) -> Rect {
    let fittedWidth: Double = min(width, height * aspectRatio)
    return Rect(center: center, width: fittedWidth, height: fittedWidth / aspectRatio)
  }

  package func interpolated(to other: Rect, by progress: Double) -> Rect {
    Rect(
      x: x + (other.x - x) * progress, y: y + (other.y - y) * progress,
      width: width + (other.width - width) * progress,
      height: height + (other.height - height) * progress)
  }
}
