import Posix
import Texts

/// What a line of text points at.
package enum SourceReference: Equatable, Sendable {
  case web(WebURL)
  /// A local file or another GIO location, as a well-formed URI.
  case file(String)
  /// A `data:` URI's content.
  case data([UInt8])

  /// Nil if the line is no URL and no absolute path.
  package init?(_ line: [UInt8]) {
    let scheme = Self.scheme(of: line)
    let hasAuthority = line.dropFirst(scheme.utf8.count).starts(with: "://".utf8)
    switch scheme {
    case "http", "https":
      guard let url = WebURL(bytes: line) else { return nil }
      self = .web(url)
    case "data" where line.contains(UInt8(ascii: ",")):
      guard let bytes = DataURI.content(of: line) else { return nil }
      self = .data(bytes)
    case "file":
      guard let path = FileURI.path(ofBytes: line) else { return nil }
      self = .file(path.uri)
    case _ where hasAuthority && !scheme.isEmpty:
      self = .file(scheme + WebURL.escaped(line.dropFirst(scheme.utf8.count)))
    default:
      guard let path = Self.path(line) else { return nil }
      self = .file(path.uri)
    }
  }

  package init?(_ text: String) {
    self.init(Array(text.trimmed.utf8))
  }

  /// A typed URL that lacks its `https://`. Nil if the text has a scheme, even a mistyped one.
  package init?(withoutScheme text: String) {
    let start = text.prefix { $0 != "/" }
    guard text.contains("."), !start.hasSuffix(":"), !Self.startsLikeWebURL(Array(text.utf8))
    else { return nil }
    self.init("https://" + text)
  }

  /// What a person has written on a line of a list: one source, or several web URLs,
  /// perhaps after a bullet or a number. A URL within a sentence is not taken, since a text
  /// that is pasted by mistake must not make Salon follow its links.
  package static func all(inWritten line: [UInt8]) -> [SourceReference] {
    func read(_ text: ArraySlice<UInt8>) -> SourceReference? {
      SourceReference(SourceLines.unwrapped(Array(text)))
    }
    let words = line.split(whereSeparator: " \t".utf8.contains)
    guard words.count > 1 else { return read(line[...]).map { [$0] } ?? [] }
    let bulletBytes = Array("-*•0123456789.)".utf8)
    let entries = words.drop { $0.allSatisfy(bulletBytes.contains) }
    let urls = entries.compactMap { word in
      let hasSeparator = word.last.map(",;".utf8.contains) ?? false
      return read(hasSeparator ? word.dropLast() : word)
    }.filter { $0.url != nil }
    guard let first = entries.first, urls.count < entries.count else { return urls }
    if urls.count > 1, read(first)?.url != nil { return urls }
    // What is left is one source with spaces in it. Only a web URL may follow a bullet.
    guard let whole = read(line[first.startIndex...]) else { return [] }
    return whole.url != nil || entries.count == words.count ? [whole] : []
  }

  /// Whether a line that is no valid URL was meant as one, and so is no relative path either.
  package static func isMeantAsURL(_ line: [UInt8]) -> Bool {
    let scheme = Self.scheme(of: line)
    let hasAuthority = line.dropFirst(scheme.utf8.count).starts(with: "://".utf8)
    return startsLikeWebURL(line)
      || (!scheme.isEmpty && (hasAuthority || line.contains(UInt8(ascii: "@"))))
  }

  static func startsLikeWebURL(_ line: [UInt8]) -> Bool {
    let start = String(decoding: line.prefix(7), as: UTF8.self).lowercased()
    return ["http:", "https:", "http//", "https//"].contains(where: start.hasPrefix)
  }

  package var plan: ImportPlan {
    switch self {
    case .web(let url):
      return Self.plan(for: url)
    case .file(let uri):
      return ImportPlan(candidates: [.file(uri)], fileName: FileURI.name(of: uri.withoutLogin))
    case .data(let bytes):
      return ImportPlan(candidates: [.bytes(bytes)])
    }
  }

  var url: WebURL? {
    guard case .web(let url) = self else { return nil }
    return url
  }

  package var isFile: Bool {
    guard case .file = self else { return false }
    return true
  }

  private static func plan(for url: WebURL) -> ImportPlan {
    guard let wrapper = SearchWrapper(url) else {
      return ImportPlan(candidates: downloads(of: url), source: url.text)
    }
    var plan = ImportPlan(
      candidates: downloads(of: wrapper.picture), source: wrapper.picture.text,
      page: wrapper.page?.text)
    // The wrapper's query would carry a password into the library.
    guard wrapper.picture.login == nil, wrapper.page?.login == nil else { return plan }
    if wrapper.hasKnownParameter {
      // A site's resizing proxy looks like a wrapper, and the picture's server may admit only it.
      plan.candidates.append(.guess(url.text))
    } else {
      plan.candidates.insert(.likely(url.text), at: 0)
      plan.source = url.text
    }
    return plan
  }

  private static func downloads(of url: WebURL) -> [Candidate] {
    KnownOriginals.betterCopies(of: url).map { .guess($0.text) } + [.download(url.text)]
  }

  private static func scheme(of line: [UInt8]) -> String {
    guard let colon = line.prefix(32).firstIndex(of: UInt8(ascii: ":")) else { return "" }
    let scheme = String(decoding: line[..<colon], as: UTF8.self).lowercased()
    return scheme.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "+-.".contains($0)) }
      ? scheme : ""
  }

  private static func path(_ line: [UInt8]) -> FilePath? {
    if line.starts(with: "~/".utf8), let home = Environment.path("HOME") {
      return home.appending(FilePath(bytes: line.dropFirst(2)))
    }
    let path = FilePath(bytes: line)
    return path.isAbsolute ? path : nil
  }
}
