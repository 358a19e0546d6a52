import DragDrop
import GalleryFeatures
import GtkBridge

extension Modifiers {
  init(_ held: HeldKeys) {
    self = [held.control ? .control : [], held.shift ? .shift : []]
  }
}

extension GridKey {
  /// The arrow keys that lead against and along the order, which is mirrored from right to left.
  @MainActor static var backward: String { Application.isMirrored ? "Right" : "Left" }
  @MainActor static var forward: String { Application.isMirrored ? "Left" : "Right" }

  /// Makes a key from GDK's name for it.
  @MainActor
  init?(name: String) {
    switch name {
    case Self.backward: self = .move(.previous)
    case Self.forward: self = .move(.next)
    case "Up": self = .move(.up)
    case "Down": self = .move(.down)
    case "Page_Up": self = .move(.pageUp)
    case "Page_Down": self = .move(.pageDown)
    case "Home": self = .move(.start)
    case "End": self = .move(.end)
    case "space": self = .space
    case "Return": self = .enter
    case "Escape": self = .escape
    case "Delete": self = .delete
    default: return nil
    }
  }
}

extension ViewerKey {
  @MainActor
  init?(_ key: KeyPress) {
    guard !key.held.alt else { return nil }
    switch key.name {
    case "plus", "equal", "Add": self = .zoomIn
    case "minus", "Subtract": self = .zoomOut
    case "comma" where !key.held.control: self = .step(-1)
    case "period" where !key.held.control: self = .step(1)
    case _ where key.held.control && key.digit == 0: self = .fit
    case _ where key.held.control && key.digit == 1: self = .actualSize
    case "Left", "Right", "Up", "Down":
      guard case .move(let move) = GridKey(name: key.name), let direction = key.arrowDirection
      else { return nil }
      self = .arrow(direction, move, Modifiers(key.held))
    default:
      guard let gridKey = GridKey(name: key.name) else { return nil }
      self = .grid(gridKey)
    }
  }
}

extension KeyPress {
  /// An arrow key's direction on the screen.
  var arrowDirection: Point? {
    [
      "Left": Point(x: -1, y: 0), "Right": Point(x: 1, y: 0), "Up": Point(x: 0, y: -1),
      "Down": Point(x: 0, y: 1),
    ][name]
  }
}
