import DragDrop
import Testing

extension Desktop {
  var compositor: any Compositor {
    get throws { try #require(display as? any Compositor) }
  }

  func touch(_ touch: Touch, finger: Int = 0, pause: Int = 60) async throws {
    try compositor.touch(touch, finger: finger)
    try await Task.sleep(for: .milliseconds(pause))
  }

  /// It waits long enough for the next tap not to make a double one.
  func tap(_ point: Point, finger: Int = 0) async throws {
    try await touch(.down(point), finger: finger)
    try await touch(.up, finger: finger, pause: 500)
  }

  func longPress(_ point: Point) async throws {
    try await touch(.down(point))
    try catchUp()
    try await Task.sleep(for: .seconds(1))
  }

  func slide(from start: Point, to end: Point) async throws {
    for step in 1...12 { try await touch(.move(start.moved(to: end, by: Double(step) / 12))) }
  }
}

extension Point {
  func moved(to end: Point, by share: Double) -> Point {
    Point(x: x + (end.x - x) * share, y: y + (end.y - y) * share)
  }
}
