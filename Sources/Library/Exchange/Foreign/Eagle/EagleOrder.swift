import GLibBridge
import Texts

/// The order of one of Eagle's folders.
struct EagleOrder {
  /// Those that put the latest or the largest first, unless they are reversed.
  private static let fallingMethods: Set<String> = ["IMPORT", "MANUAL", "BTIME", "MTIME"]
  private static let risingMethods: Set<String> = [
    "NAME", "EXT", "RATING", "FILESIZE", "RESOLUTION", "DURATION",
  ]

  private let folder: String
  private let method: String
  private let isReversed: Bool

  /// A method that is unknown, or random, stands for the newest first.
  init(of folder: EagleIndex.Folder? = nil) {
    self.folder = folder?.id ?? ""
    let named = folder?.orderBy?.value?.uppercased() ?? ""
    method = Self.fallingMethods.union(Self.risingMethods).contains(named) ? named : "IMPORT"
    isReversed = folder?.sortIncrease?.value == false
  }

  func rank(of item: EagleItem) -> Survey.Rank {
    let (number, bytes) = key(of: item)
    let rises = Self.risingMethods.contains(method) != isReversed
    let added = item.modificationTime?.number ?? 0
    return Survey.Rank(
      pinned: item.pinned?.value?[folder]??.number ?? -.infinity, number: rises ? number : -number,
      rising: rises ? bytes : [], falling: rises ? [] : bytes, tieBreak: isReversed ? added : -added
    )
  }

  private func key(of item: EagleItem) -> (number: Double, bytes: [UInt8]) {
    let number: (LooseText?) -> Double = { $0?.number ?? 0 }
    switch method {
    case "MANUAL":
      let own = item.order?.value?[folder]?.flatMap { $0.number == nil ? nil : $0 }
      let key = own ?? item.modificationTime
      return (number(key), Self.digits(of: key?.text ?? ""))
    case "NAME": return (0, NaturalOrder(item.name ?? "").key)
    case "EXT": return (0, Array((item.ext ?? "").lowercased().utf8))
    case "BTIME": return (number(item.btime ?? item.modificationTime), [])
    case "MTIME": return (number(item.mtime ?? item.modificationTime), [])
    case "RATING": return (number(item.star), [])
    case "FILESIZE": return (number(item.size), [])
    case "RESOLUTION": return (number(item.width) * number(item.height), [])
    case "DURATION": return (number(item.duration), [])
    default: return (number(item.modificationTime), [])
    }
  }

  /// Orders decimals that are too close for a `Double`, as moving items by hand soon makes them.
  private static func digits(of decimal: String) -> [UInt8] {
    let text = decimal.trimmed.drop { $0 == "0" }
    let wholeLength = text.prefix { $0 != "." }.count
    return [UInt8(clamping: wholeLength)] + text.filter(\.isNumber).utf8
  }
}
