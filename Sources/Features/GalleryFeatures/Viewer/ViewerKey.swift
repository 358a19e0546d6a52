import DragDrop

/// The keys that mean something in the viewer.
package enum ViewerKey: Equatable, Sendable {
  case grid(GridKey)
  /// An arrow key, by its direction on the screen, and the move in the order that it stands for.
  case arrow(Point, CursorMove, Modifiers)
  /// One frame or page back (-1) or on (1).
  case step(Int)
  case zoomIn
  case zoomOut
  case fit
  case actualSize
}
