import CGio

/// Letters that Unicode does not decompose, but that people type without their marks.
private let plainLetters: [Unicode.Scalar: String] = [
  "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'",
]

extension String {
  /// The text without differences of letter case, and of how its accents are encoded. Libraries store
  /// the result, so changing it needs a migration.
  package var caseFolded: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return lowercased() }
    let caseless = String(taking: g_utf8_casefold(self, -1)) ?? self
    return String(taking: g_utf8_normalize(caseless, -1, G_NORMALIZE_NFC)) ?? caseless
  }

  /// The text without case, accents and differences of width. Marks that make another letter, as in
  /// Japanese and the scripts of India, stay. Libraries store the result, so changing it needs a
  /// migration.
  ///
  /// GLib's `g_str_to_ascii` turns Chinese into question marks, and ICU's transform would add
  /// Foundation's 40 MB of ICU to the program.
  package var foldedForSearch: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return lowercased() }
    let decomposed = String(taking: g_utf8_normalize(self, -1, G_NORMALIZE_NFKD)) ?? self
    let caseless = String(taking: g_utf8_casefold(decomposed, -1)) ?? decomposed
    var folded = ""
    for scalar in caseless.unicodeScalars {
      switch scalar.value {
      // Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic.
      case 0x300...0x36F, 0x591...0x5BD, 0x64B...0x652: continue
      default: folded += plainLetters[scalar] ?? String(scalar)
      }
    }
    return folded
  }
}
