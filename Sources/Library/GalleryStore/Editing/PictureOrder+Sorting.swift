import GLibBridge
import GalleryModel

extension PictureOrder {
  /// Pictures that compare equal keep their order.
  func arrange(_ pictures: [Picture]) -> [Picture] {
    switch self {
    case .name: Self.sort(pictures) { NaturalOrder($0.title) }
    case .taken: Self.sort(pictures) { Self.instant(of: $0.original?.facts.takenAt) }
    case .added: Self.sort(pictures) { $0.id.rawValue }
    case .colour:
      Self.sort(pictures) { $0.original.map { Self.rank(of: $0.facts.averageColor) } ?? .infinity }
    case .reverse: pictures.reversed()
    case .shuffle: pictures.shuffled()
    }
  }

  private static func sort<Key: Comparable>(_ pictures: [Picture], by key: (Picture) -> Key)
    -> [Picture]
  {
    let keys = pictures.map(key)
    return pictures.indices.sorted { (keys[$0], $0) < (keys[$1], $1) }.map { pictures[$0] }
  }

  /// Seconds since 1970. A time without a zone is taken for the user's own, and undated pictures go last.
  private static func instant(of text: String?) -> Double {
    guard let time = text.flatMap({ TakenTime($0) }) else { return .infinity }
    let offset =
      time.offset.map { 60 * $0 } ?? LocalCalendar.offset(atClockSeconds: time.clockSeconds)
    return Double(time.clockSeconds - offset) + (Double("0.\(time.fraction)0") ?? 0)
  }

  /// Hues from 0 to 6 round the colour wheel from red, and then the greys from light to dark.
  private static func rank(of color: UInt32) -> Double {
    let red = Double(color >> 16)
    let green = Double(color >> 8 & 0xFF)
    let blue = Double(color & 0xFF)
    let brightest = max(red, green, blue)
    let spread = brightest - min(red, green, blue)
    guard spread > 12 else { return 7 - brightest / 256 }
    let hue =
      switch brightest {
      case red: (green - blue) / spread
      case green: 2 + (blue - red) / spread
      default: 4 + (red - green) / spread
      }
    // Crimson goes with the reds at the start, not after the purples.
    return hue < -0.4 ? hue + 6 : hue
  }
}
