/// A way to sort pictures once. Those that compare equal keep their order.
package enum PictureOrder: String, CaseIterable, Sendable {
  case name, taken, added, colour, reverse, shuffle

  package func arrange(_ pictures: [Picture]) -> [Picture] {
    switch self {
    case .name: Self.sort(pictures) { NaturalOrder($0.title) }
    // "~" comes after every date.
    case .taken: Self.sort(pictures) { $0.original?.facts.takenAt ?? "~" }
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
    let keys: [Key] = pictures.map(key)
    return pictures.indices.sorted { (keys[$0], $0) < (keys[$1], $1) }.map { pictures[$0] }
  }

  /// Round the colour wheel from red, and then the greys from light to dark.
  private static func rank(of color: UInt32) -> Double {
    let (red, green, blue): (Double, Double, Double) = (
      Double(color >> 16), Double(color >> 8 & 0xFF), Double(color & 0xFF)
    )
    let high: Double = max(red, green, blue)
    let spread: Double = high - min(red, green, blue)
    guard spread > 12 else { return 7 - high / 256 }
    let hue: Double =
      high == red
      ? (green - blue) / spread
      : high == green ? 2 + (blue - red) / spread : 4 + (red - green) / spread
    // Crimson goes with the reds at the start, not after the purples.
    return hue < -0.4 ? hue + 6 : hue
  }
}
