import Texts

/// The value of a `srcset` attribute.
enum SourceSet {
  /// The URLs in several sets, the largest first. Those with a width go before those with a density.
  static func urls(in sets: [String]) -> [String] {
    sets.flatMap(entries).sorted { $0.size > $1.size }.map { String($0.url) }
  }

  /// A URL may hold commas, so only white space ends it.
  private static func entries(in set: String) -> [(url: Substring, size: Double)] {
    var found: [(url: Substring, size: Double)] = []
    var rest = set.prefix(1 << 16)
    while true {
      rest = rest.drop { $0.isWhitespace || $0 == "," }
      let word = rest.prefix { !$0.isWhitespace }
      guard !word.isEmpty else { return found }
      rest = rest[word.endIndex...]
      if word.last == "," {
        found.append((word.dropLast(), 1))
      } else {
        let descriptor = rest.prefix { $0 != "," }
        rest = rest[descriptor.endIndex...]
        let size = Double(descriptor.trimmed.prefix { !$0.isLetter })
        found.append((word, size.flatMap { $0.isFinite ? $0 : nil } ?? 1))
      }
    }
  }
}
