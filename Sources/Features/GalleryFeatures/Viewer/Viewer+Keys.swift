import DragDrop

extension Viewer {
  private static let zoomStep: Double = 1.25
  private static let panStep: Double = 80

  package func zoom(by factor: Double, around pivot: Point? = nil) {
    magnifier.setZoom(magnifier.zoom * factor, around: pivot)
  }

  /// Between fitting and 100%.
  package func toggleZoom(around pivot: Point? = nil) {
    if magnifier.isFitted {
      magnifier.setZoom(magnifier.zoom < 1 ? 1 : 2, around: pivot)
    } else {
      magnifier.fit()
    }
  }

  /// `name` is the key's own, and `key` its meaning in the grid. False if it means nothing here.
  package func handle(keyNamed name: String, _ key: GridKey?, pans: Bool) -> Bool {
    switch (name, key) {
    case ("plus", _), ("equal", _), ("Add", _): zoom(by: Self.zoomStep)
    case ("minus", _), ("Subtract", _): zoom(by: 1 / Self.zoomStep)
    case ("0", _): magnifier.fit()
    case ("1", _): magnifier.setZoom(1)
    case (_, .move) where pans:
      let shares: [String: (x: Double, y: Double)] = [
        "Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1),
      ]
      if let share = shares[name] {
        magnifier.pan(x: share.x * Self.panStep, y: share.y * Self.panStep)
      }
    case (_, .move(let move)): go(move)
    case (_, .space): setPlaying(!isPlaying)
    case (_, .escape), (_, .enter): close()
    default: return false
    }
    return true
  }
}
