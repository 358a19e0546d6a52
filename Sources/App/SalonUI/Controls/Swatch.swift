import GtkBridge

/// A patch of colour, with an edge that keeps white and black from getting lost.
@MainActor
final class Swatch {
  let root: Canvas = Canvas()

  /// `0xRRGGBB`.
  var color: UInt32 {
    didSet { if color != oldValue { root.redraw() } }
  }

  init(_ color: UInt32 = 0, radius: Double) {
    self.color = color
    root.draw = { [weak self] painter, bounds in
      guard let self else { return }
      painter.fill(bounds, radius: radius, Color(self.color))
      painter.outline(bounds, radius: radius, width: 1, Color(0x808080, alpha: 0.35))
    }
  }
}
