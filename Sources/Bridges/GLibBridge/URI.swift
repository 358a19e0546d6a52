import CGio

/// GLib's URI functions, in their relaxed mode and with escapes left undecoded.
package enum URI {
  /// Nil if the URI is not valid or has no host. The port is nil if none is written.
  package static func hostAndPort(of uri: String) -> (host: String, port: Int?)? {
    var name: UnsafeMutablePointer<CChar>?
    var port: Int32 = -1
    guard g_uri_split_network(uri, SALON_URI_AS_WRITTEN, nil, &name, &port, nil) != 0,
      let host = String(taking: name)
    else { return nil }
    return (host, port < 0 ? nil : Int(port))
  }

  /// A host's name in ASCII, with Punycode where needed. Nil if the name is not valid.
  package static func asciiName(ofHost host: String) -> String? {
    String(taking: g_hostname_to_ascii(host))
  }

  package static func resolve(_ reference: String, against base: String) -> String? {
    String(taking: g_uri_resolve_relative(base, reference, SALON_URI_AS_WRITTEN, nil))
  }

  /// The user name stays, and a URI without a password is unchanged. Nil if the URI is not valid or
  /// has no authority.
  package static func removingPassword(from text: String) -> String? {
    guard let uri = g_uri_parse(text, SALON_URI_WITH_PASSWORD, nil) else { return nil }
    defer { g_uri_unref(uri) }
    guard g_uri_get_host(uri) != nil else { return nil }
    guard g_uri_get_password(uri) != nil else { return text }
    return String(taking: g_uri_to_string_partial(uri, SALON_URI_HIDE_PASSWORD))
  }
}
