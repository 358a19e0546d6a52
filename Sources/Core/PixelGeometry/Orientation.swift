/// One of the eight ways to lay a picture down: clockwise quarter turns, and then a left-to-right mirror.
package struct Orientation: Codable, Hashable, Sendable {
  package static let upright: Orientation = Orientation(quarterTurns: 0)
  package static let mirrored: Orientation = Orientation(quarterTurns: 0, isMirrored: true)

  /// From 0 to 3.
  package let quarterTurns: Int
  package let isMirrored: Bool

  /// Negative turns are anticlockwise.
  package init(quarterTurns: Int, isMirrored: Bool = false) {
    self.quarterTurns = quarterTurns & 3
    self.isMirrored = isMirrored
  }

  /// Makes an orientation from the value of EXIF's tag, 1 to 8.
  package init(exif: Int) {
    self.init(
      quarterTurns: [3: 2, 4: 2, 5: 1, 6: 1, 7: 3, 8: 3][exif] ?? 0,
      isMirrored: [2, 4, 5, 7].contains(exif))
  }

  /// Whether widths become heights.
  package var isSideways: Bool { quarterTurns % 2 == 1 }

  /// The orientation that takes this one back.
  package var inverse: Orientation { isMirrored ? self : Orientation(quarterTurns: -quarterTurns) }

  /// This one, and then `next`. A turn of a mirrored picture goes the other way before the mirror.
  package func followed(by next: Orientation) -> Orientation {
    Orientation(
      quarterTurns: quarterTurns + (isMirrored ? -next.quarterTurns : next.quarterTurns),
      isMirrored: isMirrored != next.isMirrored)
  }

  /// A size as it is after the turns, or before them.
  package func turning(_ size: PixelSize) -> PixelSize {
    isSideways ? PixelSize(width: size.height, height: size.width) : size
  }

  /// Where an area of a picture of this size comes to lie.
  package func turning(_ area: PixelArea, in size: PixelSize) -> PixelArea {
    var (area, size) = (area, size)
    for _ in 0..<quarterTurns {
      area = PixelArea(
        x: size.height - area.maxY, y: area.x, width: area.height, height: area.width)
      size = PixelSize(width: size.height, height: size.width)
    }
    if isMirrored { area.x = size.width - area.maxX }
    return area
  }
}
