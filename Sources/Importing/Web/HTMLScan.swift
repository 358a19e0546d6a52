import CLibXML
import GalleryModel
import SystemSupport

/// The pictures, links and metadata of some HTML, with entities decoded. libxml2 parses it as a
/// stream, so no tree is built, and nothing that it names is fetched.
struct HTMLScan {
  struct Image: Equatable {
    var source: String?
    /// The addresses in `srcset`, the largest first.
    var alternatives: [String]
    var caption: String?
    /// Where the link around it leads.
    var link: String?
  }

  private(set) var images: [Image] = []
  private(set) var links: [String] = []
  private(set) var base: String?
  /// The content of `meta` elements, by property or name. The first of each counts.
  private(set) var metadata: [String: String] = [:]

  private var openLink: String?

  /// Text that is not UTF-8 is read in the encoding that it declares.
  init(_ html: [UInt8]) {
    var handler: htmlSAXHandler = htmlSAXHandler()
    handler.startElement = { context, name, attributes in
      guard let name else { return }
      context?.assumingMemoryBound(to: HTMLScan.self).pointee.open(
        String(cString: name), attributes)
    }
    handler.endElement = { context, name in
      guard let name, String(cString: name) == "a" else { return }
      context?.assumingMemoryBound(to: HTMLScan.self).pointee.openLink = nil
    }
    // The end of a page may have been cut in the middle of a character.
    let isUTF8: Bool = (0..<4).contains {
      String(validating: html.dropLast($0), as: UTF8.self) != nil
    }
    var options: UInt32 =
      HTML_PARSE_RECOVER.rawValue | HTML_PARSE_NONET.rawValue | HTML_PARSE_NOERROR.rawValue
      | HTML_PARSE_NOWARNING.rawValue | XML_PARSE_HUGE.rawValue
    if isUTF8 { options |= HTML_PARSE_IGNORE_ENC.rawValue }
    let encoding: xmlCharEncoding = isUTF8 ? XML_CHAR_ENCODING_UTF8 : XML_CHAR_ENCODING_NONE
    withUnsafeMutablePointer(to: &self) { scan in
      Self.started
      guard let parser = htmlCreatePushParserCtxt(&handler, scan, nil, 0, nil, encoding) else {
        return
      }
      defer { htmlFreeParserCtxt(parser) }
      htmlCtxtUseOptions(parser, Int32(options))
      html.withUnsafeBytes {
        _ = htmlParseChunk(parser, $0.bindMemory(to: CChar.self).baseAddress, Int32($0.count), 1)
      }
    }
  }

  /// The picture that a page offers for sharing.
  var featuredPicture: String? {
    ["og:image:secure_url", "og:image", "og:image:url", "twitter:image", "twitter:image:src"]
      .lazy.compactMap { metadata[$0] }.first
  }

  /// libxml2 must be started once before threads share it.
  private static let started: Void = xmlInitParser()

  private mutating func open(_ name: String, _ list: UnsafeMutablePointer<UnsafePointer<xmlChar>?>?)
  {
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
      images.append(
        Image(
          source: attributes["src"],
          alternatives: Self.addresses(inSourceSet: attributes["srcset"] ?? ""),
          caption: Titles.meaningful(attributes["alt"]) ?? Titles.meaningful(attributes["title"]),
          link: openLink))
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
