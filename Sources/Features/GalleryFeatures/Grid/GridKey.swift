import DragDrop

/// The keys that mean something in a grid or a list.
package enum GridKey: Equatable, Sendable {
  case move(CursorMove)
  case space
  case enter
  case escape
  case delete
}
