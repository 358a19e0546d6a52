/// Something that lies on a gallery's board.
package enum BoardKey: Hashable, Sendable {
  case picture(PictureID)
  case note(Int64)
  /// A frame lies around its section's pictures. Its own placement counts only while there are none.
  case frame(SectionID)

  /// Notes are numbered by chance, so that a window can show one before it is saved.
  package static func newNote() -> BoardKey { .note(.random(in: 1...Int64.max)) }

  package var picture: PictureID? { if case .picture(let id) = self { id } else { nil } }
  package var isNote: Bool { if case .note = self { true } else { false } }
}

/// How something lies on a board. Lengths are in the board's units, which are points at 100%.
package struct Placement: Equatable, Sendable {
  package static let coordinates: ClosedRange<Double> = -1e9...1e9
  package static let sizes: ClosedRange<Double> = 1e-3...1e9
  package static let layers: ClosedRange<Int> = -1 << 52...1 << 52

  /// The centre. `y` grows downwards.
  package var x: Double
  package var y: Double
  /// The longer side of a picture, which a turn or a late arrival leaves as it is. The font size of a note.
  package var size: Double
  /// In degrees, clockwise.
  package var angle: Double = 0
  /// A higher one lies on top.
  package var layer: Int = 0
  package var opacity: Double = 1
  package var isGrey: Bool = false
  /// What a note says.
  package var text: String?

  package init(x: Double, y: Double, size: Double, layer: Int = 0, text: String? = nil) {
    self.x = x
    self.y = y
    self.size = size
    self.layer = layer
    self.text = text
  }

  /// Whether all its numbers are within their ranges.
  package var isPossible: Bool {
    Self.coordinates.contains(x) && Self.coordinates.contains(y) && Self.sizes.contains(size)
      && Self.coordinates.contains(angle) && Self.layers.contains(layer)
      && (0...1).contains(opacity)
  }
}

/// New placements on one board. Nil takes a placement away, and with it a note.
package typealias BoardChange = [BoardKey: Placement?]
