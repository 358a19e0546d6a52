import GLibBridge
import Texts

/// An `http` or `https` URL. Its path and query stay as they were written, apart from the escaping
/// of what cannot be sent, because a signed URL breaks if it is normalised. `GUri` does that even
/// with `G_URI_FLAGS_ENCODED`: `/a%2fb%7E?s=%3d` becomes `/a%2Fb~?s=%3D`.
package struct WebURL: Equatable, Sendable {
  package let scheme: String
  /// The host, with any login and port.
  private(set) var authority: String
  let path: String
  let query: String?
  let fragment: String?
  /// The host's name, in ASCII and lower case.
  package let host: String
  /// Nil for the scheme's default.
  let port: Int?

  package init?(_ text: String) {
    self.init(bytes: Array(text.trimmed.utf8))
  }

  init?(bytes: [UInt8]) {
    let head = String(decoding: bytes.prefix(8), as: UTF8.self).lowercased()
    guard let scheme = ["http", "https"].first(where: { head.hasPrefix($0 + "://") }) else {
      return nil
    }
    self.scheme = scheme
    var rest = bytes.dropFirst(scheme.count + 3)
    fragment = Self.cut(&rest, at: "#")
    query = Self.cut(&rest, at: "?")
    path = "/" + (Self.cut(&rest, at: "/") ?? "")
    authority = String(decoding: rest, as: UTF8.self)
    guard !rest.contains(where: { $0 <= UInt8(ascii: " ") }),
      let written = URI.hostAndPort(of: "\(scheme)://\(authority)/"),
      let ascii = URI.asciiName(ofHost: PercentEncoding.decodeText(written.host)), !ascii.isEmpty
    else { return nil }
    host = ascii.lowercased()
    port = written.port
  }

  package var text: String { withoutFragment + (fragment.map { "#" + $0 } ?? "") }

  /// Decoded.
  var login: (user: String, password: String)? {
    guard let sign = endOfLogin else { return nil }
    let both = authority.unicodeScalars[..<sign]
    let user = both.prefix { $0 != ":" }
    let password = both[user.endIndex...].dropFirst()
    return (PercentEncoding.decodeText(String(user)), PercentEncoding.decodeText(String(password)))
  }

  var withoutLogin: WebURL {
    guard let sign = endOfLogin else { return self }
    var url = self
    url.authority = String(authority.unicodeScalars[sign...].dropFirst())
    return url
  }

  /// The `Referer` of a request from this page, in ASCII and without a login or a fragment. As in
  /// browsers, another origin learns only this one, and nothing is sent from a secure page in the clear.
  func referrer(for target: WebURL) -> String? {
    guard scheme == "http" || target.scheme == "https" else { return nil }
    return origin + (origin == target.origin ? pathAndQuery : "/")
  }

  private var origin: String {
    let name = host.contains(":") ? "[\(host)]" : host
    let isUsualPort = port == (scheme == "https" ? 443 : 80)
    return "\(scheme)://\(name)\(port.map { isUsualPort ? "" : ":\($0)" } ?? "")"
  }

  /// The last part of the path, decoded.
  package var fileName: String? { path == "/" ? nil : FileURI.name(of: path) }

  var hasPictureExtension: Bool { fileName.map(Titles.hasPictureExtension) == true }

  /// The query's pairs, with names in lower case and values decoded once.
  var parameters: [(name: String, value: String)] {
    (query ?? "").split(separator: "&").map { pair in
      let name = pair.prefix { $0 != "=" }
      return (name.lowercased(), PercentEncoding.decodeText(pair.dropFirst(name.count + 1)))
    }
  }

  /// Where a link on this page leads. Nil unless that is on the web too.
  func resolving(_ link: String) -> WebURL? {
    if let absolute = WebURL(link) { return absolute }
    // GLib normalises escapes, so it is given nothing but a relative path.
    let written = Self.escaped(link.trimmed.utf8)
    if written.hasPrefix("//") { return WebURL("\(scheme):\(written)") }
    if written.hasPrefix("/") { return WebURL("\(scheme)://\(authority)\(written)") }
    let target = written.prefix { $0 != "?" && $0 != "#" }
    let keepsQuery = target.isEmpty && !written.hasPrefix("?")
    let base = keepsQuery ? withoutFragment : "\(scheme)://\(authority)\(path)"
    return URI.resolve(String(target), against: base).flatMap {
      WebURL($0 + written.dropFirst(target.count))
    }
  }

  /// Escapes spaces, non-ASCII and the like, and leaves existing escapes alone.
  static func escaped(_ bytes: some Sequence<UInt8>) -> String {
    PercentEncoding.encode(bytes, keeping: "-._~:/?#[]@!$&'()*+,;=%|^{}`\\")
  }

  private var endOfLogin: String.Index? { authority.unicodeScalars.lastIndex(of: "@") }
  private var withoutFragment: String { "\(scheme)://\(authority)\(pathAndQuery)" }
  private var pathAndQuery: String { path + (query.map { "?" + $0 } ?? "") }

  /// Removes the first `mark` and what follows it, and returns the latter, escaped.
  private static func cut(_ bytes: inout ArraySlice<UInt8>, at mark: Unicode.Scalar) -> String? {
    guard let index = bytes.firstIndex(of: UInt8(ascii: mark)) else { return nil }
    defer { bytes = bytes[..<index] }
    return escaped(bytes[(index + 1)...])
  }
}
