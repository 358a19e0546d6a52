import CGio
import GalleryModel
import SystemSupport

/// Search looks for each word anywhere in a picture's folded text. No tokenizer is involved, so two
/// characters inside a Chinese title are found like anything else.
extension Library {
  private static let mostWords: Int = 12

  /// The pictures of every live gallery whose title, note or addresses hold all the words.
  package func search(_ query: String) throws -> [Tile] {
    let words: [String] = Self.fold(query).split(whereSeparator: \.isWhitespace).prefix(
      Self.mostWords
    ).map(String.init)
    guard !words.isEmpty else { return [] }
    let sql: String = """
      SELECT \(Self.tileColumns) FROM pictures INDEXED BY search WHERE gallery = ? AND trashed_at IS NULL
      \(String(repeating: "AND instr(search_text, ?) ", count: words.count))ORDER BY position
      """
    return try read {
      try database.rows("SELECT id FROM galleries WHERE trashed_at IS NULL ORDER BY position") {
        $0.galleryID(0)
      }
      .flatMap { try database.query(sql, [$0] + words, Self.tile) }
    }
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
    let apart: String = String(taking: g_utf8_normalize(text, -1, G_NORMALIZE_NFKD)) ?? text
    let plain: [Unicode.Scalar: String] = [
      "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'",
    ]
    var folded: String = ""
    for scalar in (String(taking: g_utf8_casefold(apart, -1)) ?? apart).unicodeScalars {
      switch scalar.value {
      case 0x300...0x36F, 0x591...0x5BD, 0x64B...0x652: continue
      default: folded += plain[scalar] ?? String(scalar)
      }
    }
    return folded
  }
}
