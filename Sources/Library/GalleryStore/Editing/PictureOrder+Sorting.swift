import GLibBridge
import GalleryModel
import Glibc
import Posix

extension PictureOrder {
  /// Pictures that compare equal keep their order.
  func arrange(_ ids: [PictureID], in library: Transaction) throws -> [PictureID] {
    switch self {
    case .name:
      var names = NameKeys(capacity: ids.count)
      try library.longWrite.forEachPage(of: ids) {
        try library.texts.forEachTitle(of: $0) { names.append($0) }
      }
      return ids.indices.sorted(by: names.precedes).map { ids[$0] }
    case .taken:
      return Self.sort(
        ids,
        by: try library.originals.read("taken_at", of: ids) {
          Self.instant(of: $0.optionalText("value"))
        })
    case .colour:
      let ranks = try library.originals.read("originals.average_color", of: ids) {
        $0.optionalInt64("value").map { Self.rank(of: UInt32(truncatingIfNeeded: $0)) } ?? .infinity
      }
      return Self.sort(ids, by: ranks)
    case .added: return ids.sorted { $0.rawValue < $1.rawValue }
    case .reverse: return ids.reversed()
    case .shuffle: return ids.shuffled()
    }
  }

  private static func sort(_ ids: [PictureID], by keys: [Double]) -> [PictureID] {
    zip(keys, ids).sorted { $0.0 < $1.0 }.map(\.1)
  }

  /// Seconds since 1970. A time without a zone is taken for the user's own, and undated pictures go last.
  static func instant(of text: String?) -> Double {
    guard let time = text.flatMap({ TakenTime($0) }) else { return .infinity }
    let offset =
      time.offset.map { 60 * $0 } ?? LocalCalendar.offset(atClockSeconds: time.clockSeconds)
    return Double(time.clockSeconds - offset) + (Double("0.\(time.fraction)0") ?? 0)
  }

  /// Hues from 0 to 6 round the colour wheel from red, and then the greys from light to dark.
  static func rank(of color: UInt32) -> Double {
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

/// What names sort by, as `NaturalOrder` does, in one block of memory.
private struct NameKeys {
  private var bytes: [UInt8] = []
  /// Where each key starts, and then where the last ends.
  private var bounds: [Int] = [0]

  /// The room is ample, since pages that are never written cost nothing and growing would need twice as many.
  init(capacity: Int) {
    bytes.reserveCapacity(256 * capacity)
    bounds.reserveCapacity(capacity + 1)
  }

  mutating func append(_ name: String) {
    bytes += NaturalOrder(name).key
    bytes.append(0)
    bytes += name.utf8
    bytes.append(0)
    bounds.append(bytes.count)
  }

  func precedes(_ one: Int, _ other: Int) -> Bool {
    bytes.precedes(bounds[one]..<bounds[one + 1], bounds[other]..<bounds[other + 1])
  }
}
