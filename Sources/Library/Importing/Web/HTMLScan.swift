import GalleryModel
import Texts
import XMLBridge

/// The pictures, links and metadata of some HTML. What follows an element beyond `bounds` is not read.
struct HTMLScan: Sendable {
  private struct Media {
    let name: String
    let attributes: HTMLImage.Attributes
    let link: String?
    var sources: [HTMLImage.Attributes] = []
    /// The `img` inside a `picture`.
    var image: HTMLImage.Attributes?
  }

  /// The most `source` elements that are read of one picture or video.
  private static let mostSources: Int = 32
  /// Browsers nest elements 512 deep at most.
  private static let bounds: MarkupParser.Bounds = .init(attributes: 256, depth: 2000)
  /// How much of a page is searched for the `meta` element that declares its encoding.
  private static let declarationLength: Int = 8 << 10

  private(set) var images: [HTMLImage] = []
  private(set) var links: [String] = []
  private(set) var base: String?
  /// The content of Open Graph and Twitter `meta` elements, by key. The first of each counts.
  private(set) var metadata: [String: String] = [:]

  /// The `picture` or `video` element that is open.
  private var media: Media?

  /// Reads a drag's HTML, whose encoding is settled by its type and not by any `meta` element.
  init(utf8 html: [UInt8]) {
    self.init(html, encoding: "UTF-8")
  }

  /// Reads a page as it declares itself: by a byte order mark, by the `charset` of its HTTP header
  /// or by a `meta` element, in that order. One that declares nothing is UTF-8.
  init(page: [UInt8], charset: String?) throws {
    if let marked = try TextEncoding.utf8(from: page) {
      self.init(utf8: marked)
    } else {
      self.init(page, encoding: charset ?? Self.declaredEncoding(of: page) ?? "UTF-8")
    }
  }

  private init(_ html: [UInt8], encoding: String) {
    // For each open element, its name and the target of the link that it lies in.
    var open: [(name: String, link: String?)] = []
    _ = MarkupParser.parse(html[...], as: .html, encoding: encoding, bounds: Self.bounds) { event in
      switch event {
      case .start(let name, let attributes, _):
        let inherited: String? = open.last?.link
        open.append((name, name == "a" ? attributes["href"]?.trimmed.nonEmpty : inherited))
        add(name, attributes: attributes, link: inherited)
      case .end:
        if let name = open.popLast()?.name, name == media?.name { closeMedia() }
      case .text: break
      }
    }
    closeMedia()
  }

  /// The URLs that a page gives for the picture that it offers for sharing, the best first.
  var featuredPictures: [String] {
    ["og:image:secure_url", "og:image", "og:image:url", "twitter:image", "twitter:image:src"]
      .compactMap { metadata[$0] }
  }

  var featuredTitle: String? { metadata["og:title"] ?? metadata["twitter:title"] }

  /// libxml2 would follow the declaration by itself, but it takes a page for Latin-1 if there is
  /// none, or if any non-ASCII text comes before it.
  private static func declaredEncoding(of page: [UInt8]) -> String? {
    var declared: String?
    let head = page.prefix(declarationLength)
    _ = MarkupParser.parse(head, as: .html, encoding: "ISO-8859-1", bounds: bounds) { event in
      guard declared == nil, case .start("meta", let attributes, _) = event else { return }
      let isHeader = attributes["http-equiv"]?.lowercased() == "content-type"
      let header = isHeader ? attributes["content"] : nil
      let inHeader = header?.firstMatch(of: /(?i)charset\s*=\s*["']?([\w-]+)/)?.1
      declared = attributes["charset"]?.trimmed.nonEmpty ?? inHeader.map(String.init)
    }
    return declared
  }

  private mutating func add(_ name: String, attributes written: [String: String], link: String?) {
    guard ["img", "picture", "video", "source", "a", "meta", "base"].contains(name) else { return }
    let attributes = written.compactMapValues(\.trimmed.nonEmpty)
    switch name {
    case "picture", "video":
      // What lies inside a video is for browsers that cannot play it.
      guard media?.name != "video" else { return }
      closeMedia()
      media = Media(name: name, attributes: attributes, link: link)
    case "source" where media?.sources.count ?? .max < Self.mostSources:
      media?.sources.append(attributes)
    case "img" where media != nil:
      if media?.image == nil { media?.image = attributes }
    case "img":
      append(HTMLImage(attributes: attributes, link: link))
    case "a" where links.count <= Limits.itemsInDrop:
      if let target = attributes["href"] { links.append(target) }
    case "base":
      base = base ?? attributes["href"]
    case "meta":
      guard let key = (attributes["property"] ?? attributes["name"])?.lowercased(),
        key.hasPrefix("og:") || key.hasPrefix("twitter:")
      else { return }
      metadata[key] = metadata[key] ?? attributes["content"]
    default:
      break
    }
  }

  private mutating func closeMedia() {
    guard let closed = media.take() else { return }
    append(
      closed.name == "video"
        ? HTMLImage(video: closed.attributes, sources: closed.sources)
        : HTMLImage(attributes: closed.image ?? [:], sources: closed.sources, link: closed.link))
  }

  /// One item past the limit is kept, so that the drop is refused and not silently cut.
  private mutating func append(_ image: HTMLImage?) {
    if let image, images.count <= Limits.itemsInDrop { images.append(image) }
  }
}
