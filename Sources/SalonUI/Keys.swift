import DragDrop
import GalleryFeatures
import GtkBridge

extension Modifiers {
  init(_ held: HeldKeys) {
    self = [held.control ? .control : [], held.shift ? .shift : []]
  }
}

extension GridKey {
  init?(name: String) {
    let moves: [String: CursorMove] = [
      "Left": .previous, "Right": .next, "Up": .up, "Down": .down, "Page_Up": .pageUp,
      "Page_Down": .pageDown,
      "Home": .start, "End": .end,
    ]
    let others: [String: GridKey] = [
      "space": .space, "Return": .enter, "Escape": .escape, "Delete": .delete,
    ]
    guard let key = moves[name].map(GridKey.move) ?? others[name] else { return nil }
    self = key
  }
}
