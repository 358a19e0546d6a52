/// What makes a stored picture upright: clockwise quarter turns, and then a left-to-right mirror.
package struct Orientation {
  let quarterTurns: Int
  let isMirrored: Bool

  /// Whether the upright picture's width is the stored one's height.
  package var isSideways: Bool { quarterTurns % 2 == 1 }
}

extension Orientation {
  /// Makes an orientation from the value of EXIF's tag, 1 to 8.
  init(exif: Int) {
    self.init(
      quarterTurns: [3: 2, 4: 2, 5: 1, 6: 1, 7: 3, 8: 3][exif] ?? 0,
      isMirrored: [2, 4, 5, 7].contains(exif))
  }
}
