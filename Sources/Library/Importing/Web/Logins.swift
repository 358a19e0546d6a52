import GLibBridge
import Texts

extension String {
  /// This URL as it may be stored or shown: without its password, and on the web without the user
  /// name too, which is often a token. The path and the query are never searched. One that cannot be
  /// parsed is given `afterAnyLogin`. Do not use it on free text or on paths.
  package var withoutLogin: String {
    guard utf8.contains(UInt8(ascii: "@")) else { return self }
    if let url = WebURL(self) { return url.login == nil ? self : url.withoutLogin.text }
    let isWeb = SourceReference.startsLikeWebURL(Array(trimmed.utf8))
    return (isWeb ? nil : URI.removingPassword(from: self)) ?? afterAnyLogin
  }

  /// What may be shown of a text that was meant as a URL and is none: all from its last `@` on,
  /// since there is no telling where a password begins.
  package var afterAnyLogin: String {
    guard let sign = utf8.lastIndex(of: UInt8(ascii: "@")) else { return self }
    return "…" + String(decoding: utf8[sign...], as: UTF8.self)
  }
}
