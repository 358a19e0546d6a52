import CLibXML
import GalleryModel
import Texts

/// The pictures, links and metadata of some HTML, with entities decoded. libxml2 parses it as a
/// stream, so no tree is built, and nothing that it names is fetched.
struct HTMLScan: @unchecked Sendable {
  struct Image: Equatable {
    var source: String?
    /// The addresses in `srcset`, the largest first.
    var sizes: [String]
    /// Where pages that load lazily keep those and the picture's address. `source` may be a stand-in.
    var deferredSizes: [String]
    var deferred: [String]
    var caption: String?
    /// Where the link around it leads.
    var link: String?

    var alternatives: [String] { deferredSizes + sizes + deferred }
  }

  private(set) var images: [Image] = []
  private(set) var links: [String] = []
  private(set) var base: String?
  /// The content of `meta` elements, by property or name. The first of each counts.
  private(set) var metadata: [String: String] = [:]

  /// The parser searches all open elements at each stray end tag. Browsers nest 512 deep at most.
  private static let deepest: Int = 2000

  private var openLink: String?
  private var depth: Int = 0
  /// Only while `init` runs.
  private var parser: htmlParserCtxtPtr?

  /// `charset` is the one that a server has named.
  init(_ written: [UInt8], charset: String? = nil) {
    let html: [UInt8] = PageEncoding.utf8(from: written, charset: charset)
    var handler: htmlSAXHandler = htmlSAXHandler()
    handler.startElement = { context, name, attributes in
      guard let name else { return }
      context?.assumingMemoryBound(to: HTMLScan.self).pointee.open(
        String(cString: name), attributes)
    }
    handler.endElement = { context, name in
      guard let name else { return }
      context?.assumingMemoryBound(to: HTMLScan.self).pointee.close(String(cString: name))
    }
    let options: UInt32 =
      HTML_PARSE_RECOVER.rawValue | HTML_PARSE_NONET.rawValue | HTML_PARSE_NOERROR.rawValue
      | HTML_PARSE_NOWARNING.rawValue | HTML_PARSE_IGNORE_ENC.rawValue | XML_PARSE_HUGE.rawValue
    withUnsafeMutablePointer(to: &self) { scan in
      Self.started
      guard
        let parser = htmlCreatePushParserCtxt(&handler, scan, nil, 0, nil, XML_CHAR_ENCODING_UTF8)
      else {
        return
      }
      scan.pointee.parser = parser
      defer { htmlFreeParserCtxt(scan.pointee.parser.take()) }
      htmlCtxtUseOptions(parser, Int32(options))
      html.withUnsafeBytes {
        _ = htmlParseChunk(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), 1)
      }
    }
  }

  /// The addresses that a page gives for the picture that it offers for sharing, the best first.
  var featuredPictures: [String] {
    ["og:image:secure_url", "og:image", "og:image:url", "twitter:image", "twitter:image:src"]
      .compactMap { metadata[$0] }
  }

  /// libxml2 must be started once before threads share it.
  private static let started: Void = xmlInitParser()

  private mutating func close(_ name: String) {
    depth -= 1
    if name == "a" { openLink = nil }
  }

  private mutating func open(_ name: String, _ list: UnsafeMutablePointer<UnsafePointer<xmlChar>?>?)
  {
    depth += 1
    if depth > Self.deepest { return xmlStopParser(parser) }
    guard ["img", "a", "meta", "base"].contains(name), var entry = list else { return }
    var attributes: [String: String] = [:]
    while let key = entry[0] {
      if let value = entry[1].map({ String(cString: $0).trimmed }), !value.isEmpty {
        attributes[String(cString: key)] = value
      }
      entry += 2
    }
    switch name {
    case "img" where images.count <= Limits.itemsInDrop:
      let image = Image(
        source: attributes["src"], sizes: Self.addresses(inSourceSet: attributes["srcset"] ?? ""),
        deferredSizes: Self.addresses(inSourceSet: attributes["data-srcset"] ?? ""),
        deferred: ["data-src", "data-lazy-src", "data-original"].compactMap { attributes[$0] },
        caption: Titles.meaningful(attributes["alt"]) ?? Titles.meaningful(attributes["title"]),
        link: openLink)
      // Spacers and visit counters, unless a style gives the real size.
      let isDot: Bool =
        ["width", "height"].allSatisfy { ["0", "1"].contains(attributes[$0]) }
        && attributes["style"]?.contains(/width: *[1-9][\d%]/) != true
      if !image.alternatives.isEmpty || (image.source != nil && !isDot) { images.append(image) }
    case "a":
      openLink = attributes["href"]
      if let openLink, links.count <= Limits.itemsInDrop { links.append(openLink) }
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

  /// An address may hold commas, so only white space ends it.
  private static func addresses(inSourceSet set: String) -> [String] {
    var found: [(address: String, size: Double)] = []
    var rest: Substring = set.prefix(1 << 16)
    while true {
      rest = rest.drop { $0.isWhitespace || $0 == "," }
      let address: Substring = rest.prefix { !$0.isWhitespace }
      guard !address.isEmpty else { break }
      rest = rest[address.endIndex...]
      let descriptor: Substring = address.last == "," ? "" : rest.prefix { $0 != "," }
      rest = rest.dropFirst(descriptor.count)
      found.append(
        (
          String(address.last == "," ? address.dropLast() : address),
          Double(descriptor.trimmed.dropLast()) ?? 1
        ))
    }
    return found.sorted { $0.size > $1.size }.map(\.address)
  }
}
