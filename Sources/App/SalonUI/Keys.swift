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

  @MainActor
  init?(name: String) {
    let moves: [String: CursorMove] = [
      Self.backward: .previous, Self.forward: .next, "Up": .up, "Down": .down, "Page_Up": .pageUp,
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
