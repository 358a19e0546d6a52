import CGio
import GalleryModel
import Texts

/// Search looks for each word anywhere in a picture's folded text. No tokenizer is involved, so two
/// characters inside a Chinese title are found like anything else.
extension Library {
  private static let mostWords: Int = 12

  /// The pictures of every live gallery whose title, note or addresses hold all the words.
  package func search(_ query: String) throws -> [Tile] {
    let words: [[UInt8]] = Self.fold(query).split(whereSeparator: \.isWhitespace)
      .prefix(Self.mostWords).map { Array($0.utf8) }
    guard !words.isEmpty else { return [] }
    let (texts, tiles): (SearchTexts, [[Tile]]) = try read { try searchCache.contents(of: self) }
    let found = IDSet(texts.ids(holding: words))
    return tiles.flatMap { $0.filter { found.contains(Int($0.id.rawValue)) } }
  }

  /// Does ahead of time the part of a search that needs no words.
  package func prepareSearch() throws {
    _ = try read { try searchCache.contents(of: self) }
  }

  static func searchText(title: String, note: String, source: String?, page: String?) -> String {
    // Without its fragment, so that an address never answers for a #tag.
    let addresses: [String] = [source, page].compactMap {
      $0.map { PercentEncoding.decodeText($0.prefix { $0 != "#" }) }
    }
    return fold(([title, note] + addresses).joined(separator: "\n"))
  }

  /// Takes away case, accents and the differences of width. Marks that make another letter, as in
  /// Japanese and the scripts of India, stay.
  private static func fold(_ text: String) -> String {
    guard !text.utf8.allSatisfy({ $0 < 0x80 }) else { return text.lowercased() }
    let apart = String(taking: g_utf8_normalize(text, -1, G_NORMALIZE_NFKD)) ?? text
    let plain: [Unicode.Scalar: String] = [
      "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'",
    ]
    var folded = ""
    for scalar in (String(taking: g_utf8_casefold(apart, -1)) ?? apart).unicodeScalars {
      switch scalar.value {
      case 0x300...0x36F, 0x591...0x5BD, 0x64B...0x652: continue
      default: folded += plain[scalar] ?? String(scalar)
      }
    }
    return folded
  }
}

/// One flag for each ID in a range, which is several times faster to fill and ask than hashing.
private struct IDSet {
  private let first: Int
  private var flags: [Bool]

  init(_ ids: [Int]) {
    first = ids.min() ?? 0
    flags = Array(repeating: false, count: (ids.max() ?? -1) - first + 1)
    for id in ids { flags[id - first] = true }
  }

  func contains(_ id: Int) -> Bool { flags.indices.contains(id - first) && flags[id - first] }
}
