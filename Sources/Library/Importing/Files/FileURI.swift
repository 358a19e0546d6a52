import CGio
import Posix
import Texts

/// `file:` URIs as they are really written: with one slash or three, with a host, and with or
/// without escapes. A `#` or `?` is part of the name.
package enum FileURI {
  package static func path(of uri: String) -> FilePath? {
    path(ofBytes: Array(uri.utf8))
  }

  static func path(ofBytes uri: [UInt8]) -> FilePath? {
    guard String(decoding: uri.prefix(6), as: UTF8.self).lowercased() == "file:/" else {
      return nil
    }
    var rest: ArraySlice<UInt8> = uri.dropFirst(5)
    if rest.starts(with: "//".utf8) {
      let host: ArraySlice<UInt8> = rest.dropFirst(2).prefix { $0 != UInt8(ascii: "/") }
      let name = String(decoding: host, as: UTF8.self).lowercased()
      guard ["", "localhost", String(cString: g_get_host_name()).lowercased()].contains(name) else {
        return nil
      }
      rest = rest[host.endIndex...]
    }
    let bytes: [UInt8] = PercentEncoding.decode(rest)
    return bytes.isEmpty || bytes.contains(0) ? nil : FilePath(bytes: bytes)
  }

  /// The last part of any URI's path, decoded.
  package static func name(of uri: String) -> String {
    PercentEncoding.decodeText(uri.split(separator: "/").last ?? "")
  }
}
