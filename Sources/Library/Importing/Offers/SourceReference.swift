import Posix
import Texts

/// What a line of text points at.
package enum SourceReference: Equatable, Sendable {
  case web(WebURL)
  /// A local file or another GIO location, as a well-formed URI.
  case file(String)
  /// A `data:` URI's content.
  case data([UInt8])

  /// Nil if the line is no address and no absolute path.
  package init?(_ line: [UInt8]) {
    let scheme: String = Self.scheme(of: line)
    let hasAuthority: Bool = line.dropFirst(scheme.utf8.count).starts(with: "://".utf8)
    switch scheme {
    case "http", "https":
      guard let address = WebURL(bytes: line) else { return nil }
      self = .web(address)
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

  /// People leave `https://` out. Nil if the text has a scheme, or the remains of one.
  package init?(withoutScheme text: String) {
    let start: Substring = text.prefix { $0 != "/" }
    guard text.contains("."), !start.hasSuffix(":"), !Self.startsLikeWebURL(Array(text.utf8))
    else { return nil }
    self.init("https://" + text)
  }

  /// What a person has written on a line of a list: one source, or several addresses on the web,
  /// perhaps after a bullet or a number. An address within a sentence is not taken, since a text
  /// that is pasted by mistake must not make Salon follow its links.
  package static func all(inWritten line: [UInt8]) -> [SourceReference] {
    func read(_ text: [UInt8]) -> SourceReference? {
      SourceReference(text) ?? SourceReference(TextPayload.unwrapped(text))
    }
    let words: [ArraySlice<UInt8>] = line.split(whereSeparator: " \t".utf8.contains)
    guard words.count > 1 else { return read(line).map { [$0] } ?? [] }
    let marks: [UInt8] = Array("-*•0123456789.)".utf8)
    let entries: ArraySlice<ArraySlice<UInt8>> = words.drop { $0.allSatisfy(marks.contains) }
    let addresses: [SourceReference] = entries.compactMap {
      read(Array($0.dropLast($0.last.map(",;".utf8.contains) == true ? 1 : 0)))
    }.filter { $0.address != nil }
    guard let first = entries.first, addresses.count < entries.count else { return addresses }
    if addresses.count > 1, read(Array(first))?.address != nil { return addresses }
    // One with spaces in it.
    let whole: SourceReference? = read(Array(line[first.startIndex...]))
    return whole?.address != nil || entries.count == words.count ? whole.map { [$0] } ?? [] : []
  }

  /// Whether a line that is no valid address was meant as one, and so is no relative path either.
  package static func isMeantAsURL(_ line: [UInt8]) -> Bool {
    let scheme: String = scheme(of: line)
    let hasAuthority: Bool = line.dropFirst(scheme.utf8.count).starts(with: "://".utf8)
    return startsLikeWebURL(line)
      || (!scheme.isEmpty && (hasAuthority || line.contains(UInt8(ascii: "@"))))
  }

  private static func startsLikeWebURL(_ line: [UInt8]) -> Bool {
    let start = String(decoding: line.prefix(7), as: UTF8.self).lowercased()
    return ["http:", "https:", "http//", "https//"].contains(where: start.hasPrefix)
  }

  package var plan: ImportPlan {
    switch self {
    case .web(let address):
      let target: SearchWrapper? = SearchWrapper(address)
      var plan = ImportPlan(
        candidates: Self.downloads(of: address), source: address.text, page: target?.page?.text)
      guard let target else { return plan }
      guard target.isNamed else {
        plan.candidates = [.likely(address.text)] + Self.downloads(of: target.picture)
        return plan
      }
      plan.source = target.picture.text
      // A proxy that resizes for a site looks just the same, and may be the only one let in.
      plan.candidates = Self.downloads(of: target.picture) + [.guess(address.text)]
      return plan
    case .file(let uri):
      return ImportPlan(candidates: [.file(uri)], fileName: FileURI.name(of: uri))
    case .data(let bytes):
      return ImportPlan(candidates: [.bytes(bytes)])
    }
  }

  var address: WebURL? {
    guard case .web(let address) = self else { return nil }
    return address
  }

  package var isFile: Bool {
    guard case .file = self else { return false }
    return true
  }

  static func downloads(of address: WebURL) -> [Candidate] {
    (KnownOriginals.original(of: address).map { [.guess($0.text)] } ?? []) + [
      .download(address.text)
    ]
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
