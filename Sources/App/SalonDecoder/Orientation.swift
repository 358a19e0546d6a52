/// What makes a stored picture upright: clockwise turns, and then a left-to-right mirror.
struct Orientation {
  let quarterTurns: Int
  let isMirrored: Bool

  var isSideways: Bool { quarterTurns % 2 == 1 }
}

extension Orientation {
  init(exif: Int) {
    self.init(
      quarterTurns: [3: 2, 4: 2, 5: 1, 6: 1, 7: 3, 8: 3][exif] ?? 0,
      isMirrored: [2, 4, 5, 7].contains(exif))
  }
}
