/// Why a URL gave no picture. It is stored as part of `ImportError`, and never holds a login.
package enum DownloadError: Error, Codable, Equatable, Sendable {
  /// The URL is not repeated, since there is no telling which part of it is a password.
  case invalidURL(mayHaveLogin: Bool)
  case hostNotFound(host: String)
  case connectionRefused(host: String)
  /// `proxy` is its host and port, and `message` is GIO's.
  case proxyFailed(proxy: String, message: String)
  case untrustedCertificate(host: String)
  case connectionBroke
  case idleTimeout(seconds: Int)
  case totalTimeout(seconds: Int)
  /// `phrase` is the standard one for the code, or empty.
  case status(code: Int, phrase: String)
  /// `Retry-After` asks for a longer wait than Salon accepts.
  case retryTooLate(code: Int, phrase: String, seconds: Int)
  case tooManyRedirects(limit: Int)
  case redirectOffWeb(target: String)
  case insecureRedirect
  case pageWithoutPicture
  /// The first `limit` bytes of the page name no picture, and the rest was not read.
  case pageTooLong(limit: Int)
  /// The page was read, but the picture that it names failed.
  indirect case pagePicture(url: String, reason: ImportError)
  /// Any other failure, in libsoup's words.
  case other(message: String)

  private static let transientStatuses: Set<Int> = [
    408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524,
  ]

  package init(invalidURL text: String) {
    self = .invalidURL(mayHaveLogin: text.contains("@"))
  }

  /// Whether the server is busy or silent, so that a later try may succeed.
  package var isTransient: Bool {
    switch self {
    case .connectionBroke, .idleTimeout, .totalTimeout, .retryTooLate: true
    case .status(let code, _): Self.transientStatuses.contains(code)
    default: false
    }
  }

  /// Whether the server says that it gets too many requests. nginx says so with 503.
  var asksToSlowDown: Bool {
    if case .status(let code, _) = self { code == 429 || code == 503 } else { false }
  }
}
