import Texts

/// An `img` element with the `source` elements of its `picture`, or a `video`. Its URLs are as they
/// were written, and may be relative.
struct HTMLImage: Equatable {
  typealias Attributes = [String: String]

  /// Where lazy loaders and galleries keep a picture's address, the larger ones first.
  private static let lazyNames: [String] = [
    "data-orig-file", "data-full-src", "data-full", "data-hi-res-src", "data-hires",
    "data-zoom-image",
    "data-zoom-src", "data-large_image", "data-large-file", "data-src", "data-lazy-src",
    "data-original",
    "data-lazy", "data-lazyload", "data-echo", "data-flickity-lazyload", "data-splide-lazy",
    "data-image",
  ]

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
  init?(attributes: Attributes, sources: [Attributes] = [], link: String?) {
    let all = [attributes] + sources.filter(Self.isReadable)
    source = attributes["src"]
    sizes = SourceSet.urls(in: all.compactMap { $0["srcset"] })
    lazySizes = SourceSet.urls(in: all.flatMap { Self.values(endingIn: "srcset", of: $0) })
    lazySources = Self.lazyNames.compactMap { attributes[$0] }.filter(Self.mayBeAddress)
    if lazySources.isEmpty {
      lazySources = Self.values(endingIn: "src", of: attributes).filter(Self.mayBeAddress)
    }
    caption = Titles.meaningful(attributes["alt"]) ?? Titles.meaningful(attributes["title"])
    self.link = link
    let isPixel =
      ["width", "height"].allSatisfy { ["0", "1"].contains(attributes[$0]) }
      && attributes["style"]?.contains(/width: *[1-9][\d%]/) != true
    if alternatives.isEmpty, source == nil || isPixel { return nil }
  }

  /// A video that a script streams has no address to fetch, and is taken by its poster.
  init?(video attributes: Attributes, sources: [Attributes]) {
    let files = ([attributes] + sources.filter(Self.isReadable)).compactMap {
      $0["src"] ?? $0["data-src"]
    }
    var own: Attributes = [:]
    own["src"] = files.first { !$0.hasPrefix("blob:") } ?? attributes["poster"]
    own["title"] = attributes["title"] ?? attributes["aria-label"]
    self.init(attributes: own, link: nil)
  }

  /// The values of the attributes that loaders have named after a real one, such as `data-ll-srcset`.
  private static func values(endingIn name: String, of attributes: Attributes) -> [String] {
    let standIns = ["placeholder", "fallback", "error", "low", "lqip", "blur", "thumb", "hover"]
    return attributes.filter {
      $0.key != name && $0.key.hasSuffix(name) && !standIns.contains(where: $0.key.contains)
    }
    .sorted { $0.key < $1.key }.map(\.value)
  }

  /// The same attributes also hold flags and numbers, such as `data-lazy="true"`.
  private static func mayBeAddress(_ value: String) -> Bool {
    !value.hasPrefix("{")
      && (value.contains("/") || Titles.hasPictureExtension(String(value.prefix { $0 != "?" })))
  }

  private static func isReadable(_ source: Attributes) -> Bool {
    source["type"].map { OfferType.isPicture(String($0.lowercased().prefix { $0 != ";" })) } ?? true
  }
}
