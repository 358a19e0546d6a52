import DragDrop

package struct Modifiers: OptionSet, Sendable {
  package static let control: Modifiers = Modifiers(rawValue: 1)
  package static let shift: Modifiers = Modifiers(rawValue: 2)

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }
}

/// The keys that mean something in a grid or a list.
package enum GridKey: Equatable, Sendable {
  case move(CursorMove)
  case space
  case enter
  case escape
  case delete
}

/// The keys that mean something in the viewer.
package enum ViewerKey: Equatable, Sendable {
  case grid(GridKey)
  case zoomIn
  case zoomOut
  case fit
  case actualSize
  /// Moves the picture by so many steps to the right and down.
  case pan(x: Double, y: Double)
}
