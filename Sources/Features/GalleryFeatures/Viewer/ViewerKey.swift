/// The keys that mean something in the viewer.
package enum ViewerKey: Equatable, Sendable {
  case grid(GridKey)
  /// One frame or page back (-1) or on (1).
  case step(Int)
  case zoomIn
  case zoomOut
  case fit
  case actualSize
  /// Moves the picture by so many steps to the right and down.
  case pan(x: Double, y: Double)
}
