import Texts

/// An `img` element. Its URLs are as they were written, and may be relative.
struct HTMLImage: Equatable {
  /// The value of `src`.
  var source: String?
  /// The URLs in `srcset`, the largest first.
  var sizes: [String]
  /// Pages that load lazily keep the real `srcset` and `src` in these, and a stand-in in `src`.
  var lazySizes: [String]
  var lazySources: [String]
  var caption: String?
  /// Where the link around it leads.
  var link: String?

  /// Every URL but `source`, the most promising first.
  var alternatives: [String] { lazySizes + sizes + lazySources }

  /// Nil for an element without a URL, and for a spacer or a tracking pixel.
  init?(attributes: [String: String], link: String?) {
    source = attributes["src"]
    sizes = Self.urls(inSourceSet: attributes["srcset"] ?? "")
    lazySizes = Self.urls(inSourceSet: attributes["data-srcset"] ?? "")
    lazySources = ["data-src", "data-lazy-src", "data-original"].compactMap { attributes[$0] }
    caption = Titles.meaningful(attributes["alt"]) ?? Titles.meaningful(attributes["title"])
    self.link = link
    let isPixel =
      ["width", "height"].allSatisfy { ["0", "1"].contains(attributes[$0]) }
      && attributes["style"]?.contains(/width: *[1-9][\d%]/) != true
    if alternatives.isEmpty, source == nil || isPixel { return nil }
  }

  /// A URL may hold commas, so only white space ends it.
  private static func urls(inSourceSet set: String) -> [String] {
    var found: [(url: Substring, size: Double)] = []
    var rest = set.prefix(1 << 16)
    while true {
      rest = rest.drop { $0.isWhitespace || $0 == "," }
      let word = rest.prefix { !$0.isWhitespace }
      guard !word.isEmpty else { break }
      rest = rest[word.endIndex...]
      if word.last == "," {
        found.append((word.dropLast(), 1))
      } else {
        let descriptor = rest.prefix { $0 != "," }
        rest = rest[descriptor.endIndex...]
        found.append((word, Double(descriptor.trimmed.dropLast()) ?? 1))
      }
    }
    return found.sorted { $0.size > $1.size }.map { String($0.url) }
  }
}
