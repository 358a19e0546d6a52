import CGio
import Texts

/// An `http` or `https` address. Its path and query stay as they were written, but for the
/// escaping of what cannot be sent, because a signed address breaks if it is normalised.
package struct WebURL: Equatable, Sendable {
  package let scheme: String
  /// With any user name and port.
  let authority: String
  let path: String
  let query: String?
  let fragment: String?
  /// In ASCII and lower case.
  package let host: String
  /// -1 for the scheme's own.
  let port: Int32

  package init?(_ text: String) {
    self.init(bytes: Array(text.trimmed.utf8))
  }

  init?(bytes: [UInt8]) {
    let head = String(decoding: bytes.prefix(8), as: UTF8.self).lowercased()
    guard let scheme = ["http", "https"].first(where: { head.hasPrefix($0 + "://") }) else {
      return nil
    }
    self.scheme = scheme
    var rest: ArraySlice<UInt8> = bytes.dropFirst(scheme.count + 3)
    fragment = Self.cut(&rest, at: "#")
    query = Self.cut(&rest, at: "?")
    path = "/" + (Self.cut(&rest, at: "/") ?? "")
    authority = String(decoding: rest, as: UTF8.self)

    var name: UnsafeMutablePointer<CChar>?
    var port: Int32 = -1
    guard !rest.contains(where: { $0 <= UInt8(ascii: " ") }),
      g_uri_split_network("\(scheme)://\(authority)/", SALON_URI_AS_WRITTEN, nil, &name, &port, nil)
        != 0,
      let written = String(taking: name),
      let ascii = String(taking: g_hostname_to_ascii(PercentEncoding.decodeText(written))),
      !ascii.isEmpty
    else { return nil }
    host = ascii.lowercased()
    self.port = port
  }

  package var text: String { withoutFragment + (fragment.map { "#" + $0 } ?? "") }

  var withoutFragment: String { "\(scheme)://\(authority)\(pathAndQuery)" }

  /// Decoded.
  var login: (user: String, password: String)? {
    guard let both = authority.lastIndex(of: "@").map({ authority[..<$0] }) else { return nil }
    let user: Substring = both.prefix { $0 != ":" }
    return (
      PercentEncoding.decodeText(user),
      PercentEncoding.decodeText(both[user.endIndex...].dropFirst())
    )
  }

  /// As a `Referer`: without a password or a fragment.
  var referrer: String {
    "\(scheme)://\(host.contains(":") ? "[\(host)]" : host)\(port < 0 ? "" : ":\(port)")\(pathAndQuery)"
  }

  /// The last part of the path, decoded.
  package var fileName: String? { path == "/" ? nil : FileURI.name(of: path) }

  var endsLikePicture: Bool { fileName.map(Titles.hasPictureExtension) == true }

  /// Decoded once.
  var parameters: [(name: String, value: String)] {
    (query ?? "").split(separator: "&").map { pair in
      let name: Substring = pair.prefix { $0 != "=" }
      return (name.lowercased(), PercentEncoding.decodeText(pair.dropFirst(name.count + 1)))
    }
  }

  /// Where a link on this page leads. Nil unless that is on the web too.
  func resolving(_ link: String) -> WebURL? {
    if let absolute = WebURL(link) { return absolute }
    let written: String = Self.escaped(link.trimmed.utf8)
    // GLib would normalise the escapes.
    if written.hasPrefix("/") {
      return WebURL(
        written.hasPrefix("//") ? "\(scheme):\(written)" : "\(scheme)://\(authority)\(written)")
    }
    let target: Substring = written.prefix { $0 != "?" && $0 != "#" }
    let base: String =
      target.isEmpty && !written.hasPrefix("?")
      ? withoutFragment : "\(scheme)://\(authority)\(path)"
    guard
      let resolved = String(
        taking: g_uri_resolve_relative(base, String(target), SALON_URI_AS_WRITTEN, nil))
    else { return nil }
    return WebURL(resolved + written.dropFirst(target.count))
  }

  /// Escapes spaces, non-ASCII and the like, and leaves existing escapes alone.
  static func escaped(_ bytes: some Sequence<UInt8>) -> String {
    PercentEncoding.encode(bytes, keeping: "-._~:/?#[]@!$&'()*+,;=%|^{}`\\")
  }

  private var pathAndQuery: String { path + (query.map { "?" + $0 } ?? "") }

  private static func cut(_ bytes: inout ArraySlice<UInt8>, at mark: Unicode.Scalar) -> String? {
    guard let index = bytes.firstIndex(of: UInt8(ascii: mark)) else { return nil }
    defer { bytes = bytes[..<index] }
    return escaped(bytes[(index + 1)...])
  }
}
