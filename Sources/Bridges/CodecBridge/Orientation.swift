/// What makes a stored picture upright: clockwise quarter turns, and then a left-to-right mirror.
package struct Orientation: Sendable {
  package static let upright: Orientation = Orientation(quarterTurns: 0)

  package let quarterTurns: Int
  let isMirrored: Bool

  package init(quarterTurns: Int, isMirrored: Bool = false) {
    self.quarterTurns = quarterTurns
    self.isMirrored = isMirrored
  }

  /// Makes an orientation from the value of EXIF's tag, 1 to 8.
  package init(exif: Int) {
    self.init(
      quarterTurns: [3: 2, 4: 2, 5: 1, 6: 1, 7: 3, 8: 3][exif] ?? 0,
      isMirrored: [2, 4, 5, 7].contains(exif))
  }

  /// A stored size as it is when upright, or the other way round.
  package func turning(_ size: PixelSize) -> PixelSize {
    quarterTurns % 2 == 1 ? PixelSize(width: size.height, height: size.width) : size
  }
}
