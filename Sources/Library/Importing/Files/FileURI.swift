import GLibBridge
import Posix
import Texts

/// `file:` URIs as programs really write them: with one slash or three, with a host, and with or
/// without escapes. A `#` or `?` is part of the name. `g_filename_from_uri` will not do: it returns
/// NULL for `file:///100%.png` and `file:///c#1.png`.
package enum FileURI {
  /// Nil unless the URI names a file on this computer.
  package static func path(of uri: String) -> FilePath? {
    path(ofBytes: Array(uri.utf8))
  }

  static func path(ofBytes uri: [UInt8]) -> FilePath? {
    guard String(decoding: uri.prefix(6), as: UTF8.self).lowercased() == "file:/" else {
      return nil
    }
    var rest = uri.dropFirst(5)
    if rest.starts(with: "//".utf8) {
      let host = rest.dropFirst(2).prefix { $0 != UInt8(ascii: "/") }
      let name = String(decoding: host, as: UTF8.self).lowercased()
      guard ["", "localhost", Machine.hostName.lowercased()].contains(name) else { return nil }
      rest = rest[host.endIndex...]
    }
    let bytes = PercentEncoding.decode(rest)
    return bytes.isEmpty || bytes.contains(0) ? nil : FilePath(bytes: bytes)
  }

  /// What follows the last slash of any URI, decoded. Without a path that is the authority, so take
  /// the login out first.
  package static func name(of uri: String) -> String {
    PercentEncoding.decodeText(uri.split(separator: "/").last ?? "")
  }
}
