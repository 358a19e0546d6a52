import GLibBridge
import HTTPBridge
import Posix
import Scheduling
import Texts

/// One attempt at a download: a request and its redirects. Each has a session of its own, at the
/// price of a new connection, because libsoup keeps the timeout and the cookies in the session. A
/// guess needs a shorter timeout, and no cookie may outlive the picture that it was set for.
struct Visit {
  /// A server that sees `text/html` first may send a page about the picture instead.
  private static let acceptedTypes: String = "image/*,*/*;q=0.5"

  let settings: Downloader.Settings
  let idleSeconds: Int
  let referrer: WebURL?

  /// Asks for the file from this byte on, as it is stored.
  var firstByte: Int?

  /// Blocks. Gives a successful response to `read`. A failure that is worth another attempt at once
  /// is thrown as `Downloader.Retryable`.
  func get<Value>(_ first: WebURL, cancellation: Cancellation, read: Downloader.Read<Value>) throws
    -> Value
  {
    let session = HTTPSession(
      userAgent: "Salon/\(Installation.version)", idleSeconds: idleSeconds,
      usesSystemProxy: settings.usesSystemProxy, cancellation: cancellation)
    defer { withExtendedLifetime(session) {} }
    var url = first
    do {
      for _ in 0...settings.redirects {
        guard let response = try session.send(request(for: url)) else {
          throw DownloadError.invalidURL(mayHaveLogin: false)
        }
        if (200..<300).contains(response.status) { return try read(response, url) }
        guard (300..<400).contains(response.status), let location = response.location else {
          let error = DownloadError.status(code: response.status, phrase: response.phrase)
          guard error.isTransient else { throw error }
          throw Downloader.Retryable(reason: error, afterSeconds: response.retryAfterSeconds)
        }
        url = try Self.redirect(from: url, to: location)
      }
    } catch let error as GLibError {
      throw classify(error, host: url.host)
    } catch let failure as HTTPSession.ProxyFailure {
      throw DownloadError.proxyFailed(proxy: failure.proxy, message: failure.message)
    }
    throw DownloadError.tooManyRedirects(limit: settings.redirects)
  }

  private func request(for url: WebURL) -> HTTPRequest {
    var request = HTTPRequest(scheme: url.scheme, host: url.host, path: url.path)
    request.login = url.login
    request.port = url.port
    request.query = url.query
    request.headers["Accept"] = Self.acceptedTypes
    request.headers["Referer"] = referrer?.referrer(for: url)

    if let firstByte {
      request.headers["Accept-Encoding"] = "identity"
      request.headers["Range"] = firstByte > 0 ? "bytes=\(firstByte)-" : nil
    }
    return request
  }

  private static func redirect(from url: WebURL, to location: String) throws -> WebURL {
    guard let next = url.resolving(location) else {
      throw DownloadError.redirectOffWeb(target: location.withoutLogin.shortened(to: 80))
    }
    guard next.scheme == "https" || url.scheme == "http" else {
      throw DownloadError.insecureRedirect
    }
    return next
  }

  private func classify(_ error: GLibError, host: String) -> any Error {
    switch error.kind {
    case .hostNotFound: DownloadError.hostNotFound(host: host)
    case .badCertificate: DownloadError.untrustedCertificate(host: host)
    case .connectionRefused: DownloadError.connectionRefused(host: host)
    case .timedOut: DownloadError.idleTimeout(seconds: idleSeconds)
    case .connectionBroke: Downloader.Retryable(reason: .connectionBroke)
    default: DownloadError.other(message: error.description)
    }
  }
}
