import CGio
import CSoup
import GLibBridge
import Posix
import Scheduling
import Texts

/// One request and its redirects. It has a session of its own, because libsoup wants every call
/// but sending on one thread; so no cookie outlives the picture that it was set for.
final class Visit {
  /// A server that sees `text/html` first may send a page about the picture instead.
  private static let accepted: String = "image/*,*/*;q=0.5"

  private let session: UnsafeMutablePointer<SoupSession> = soup_session_new()
  private let settings: Downloader.Settings
  private let idleSeconds: Int
  private let cancellation: Cancellation
  private let cancellable: Cancellable

  init(settings: Downloader.Settings, idleSeconds: Int, cancellation: Cancellation) {
    self.settings = settings
    self.idleSeconds = idleSeconds
    self.cancellation = cancellation
    cancellable = Cancellable(cancellation)
    soup_session_set_user_agent(session, "Salon/\(Installation.version)")
    soup_session_set_timeout(session, guint(idleSeconds))
    soup_session_add_feature_by_type(session, soup_cookie_jar_get_type())
    if !settings.usesSystemProxy { soup_session_set_proxy_resolver(session, nil) }
  }

  deinit {
    soup_session_abort(session)
    g_object_unref(session)
  }

  func get<Value>(_ first: WebURL, referrer: WebURL?, read: (Response) throws -> Value)
    throws -> Value
  {
    var address: WebURL = first
    do {
      for _ in 0...settings.redirects {
        let message: OpaquePointer = try Self.message(for: address, referrer: referrer)
        defer { g_object_unref(UnsafeMutableRawPointer(message)) }
        let body = ByteStream(
          taking: try GLibError.require {
            soup_session_send(session, message, cancellable.pointer, $0)
          },
          cancellation: cancellation)
        let status = Int(soup_message_get_status(message).rawValue)
        let headers: OpaquePointer? = soup_message_get_response_headers(message)
        if (200..<300).contains(status) {
          return try read(
            Response(
              address: address, expectedLength: Self.length(in: headers),
              fileName: Self.fileName(in: headers), charset: Self.charset(in: headers), body: body))
        }
        guard (300..<400).contains(status),
          let location = soup_message_headers_get_one(headers, "Location")
        else {
          throw Self.failure(status: status, headers: headers)
        }
        address = try Self.redirect(from: address, to: String(cString: location))
      }
    } catch let error as GLibError {
      throw worded(error, host: address.host)
    }
    throw DownloadError.tooManyRedirects(limit: settings.redirects)
  }

  private static func message(for address: WebURL, referrer: WebURL?) throws
    -> OpaquePointer
  {
    // Built from its parts, since parsing would normalise the escapes of a signed address.
    let uri: OpaquePointer? = g_uri_build_with_user(
      SALON_HTTP_URI_FLAGS, address.scheme, address.login?.user, address.login?.password, nil,
      address.host, address.port,
      address.path,
      address.query, nil)
    defer { g_uri_unref(uri) }
    guard let message = soup_message_new_from_uri("GET", uri) else {
      throw DownloadError.invalidURL(mayHaveLogin: false)
    }
    soup_message_add_flags(message, SALON_MESSAGE_NO_REDIRECT)
    let headers: OpaquePointer? = soup_message_get_request_headers(message)
    soup_message_headers_replace(headers, "Accept", accepted)
    if let referrer, referrer.scheme == "http" || address.scheme == "https" {
      soup_message_headers_replace(headers, "Referer", referrer.referrer)
    }
    return message
  }

  private static func redirect(from address: WebURL, to location: String) throws -> WebURL {
    guard let next = address.resolving(location) else {
      throw DownloadError.redirectOffWeb(target: location.withoutPasswords.shortened(to: 80))
    }
    guard next.scheme == "https" || address.scheme == "http" else {
      throw DownloadError.insecureRedirect
    }
    return next
  }

  private static func failure(status: Int, headers: OpaquePointer?) -> any Error {
    // libsoup calls every status that it does not know "Unknown Error".
    let known = String(cString: soup_status_get_phrase(guint(status)))
    let phrase: String = status == 429 ? "Too Many Requests" : known == "Unknown Error" ? "" : known
    let reason = DownloadError.status(code: status, phrase: phrase)
    guard reason.isTransient else { return reason }
    let retryAfter: String? = soup_message_headers_get_one(headers, "Retry-After").map {
      String(cString: $0).trimmed
    }
    return TransientFailure(reason: reason, retryAfterSeconds: retryAfter.flatMap(seconds(until:)))
  }

  /// `Retry-After` is a number of seconds or a date.
  private static func seconds(until retryAfter: String) -> Int? {
    if let seconds = Int(retryAfter) { return max(seconds, 0) }
    guard let date = soup_date_time_new_from_http_string(retryAfter) else { return nil }
    defer { g_date_time_unref(date) }
    return max(Int(g_date_time_to_unix(date) - g_get_real_time() / 1_000_000), 0)
  }

  private static func length(in headers: OpaquePointer?) -> Int? {
    let length = Int(soup_message_headers_get_content_length(headers))
    return length > 0 && soup_message_headers_get_one(headers, "Content-Encoding") == nil
      ? length : nil
  }

  private static func fileName(in headers: OpaquePointer?) -> String? {
    var parameters: OpaquePointer?
    guard soup_message_headers_get_content_disposition(headers, nil, &parameters) != 0 else {
      return nil
    }
    return take("filename", from: parameters)
  }

  private static func charset(in headers: OpaquePointer?) -> String? {
    var parameters: OpaquePointer?
    guard soup_message_headers_get_content_type(headers, &parameters) != nil else { return nil }
    return take("charset", from: parameters)
  }

  /// Frees the table.
  private static func take(_ name: String, from parameters: OpaquePointer?) -> String? {
    guard let parameters else { return nil }
    defer { g_hash_table_destroy(parameters) }
    return g_hash_table_lookup(parameters, name).map {
      String(cString: $0.assumingMemoryBound(to: CChar.self))
    }
  }

  private func worded(_ error: GLibError, host: String) -> any Error {
    if error.domain == g_resolver_error_quark() {
      return DownloadError.hostNotFound(host: host)
    }
    if error.domain == g_tls_error_quark(), error.code == G_TLS_ERROR_BAD_CERTIFICATE.rawValue {
      return DownloadError.untrustedCertificate(host: host)
    }
    if error.isIO(G_IO_ERROR_CONNECTION_REFUSED) {
      return DownloadError.connectionRefused(host: host)
    }
    if error.isIO(G_IO_ERROR_TIMED_OUT) {
      return DownloadError.idleTimeout(seconds: idleSeconds)
    }
    if error.isIO(G_IO_ERROR_PARTIAL_INPUT) || error.isIO(SALON_IO_ERROR_BROKEN_PIPE) {
      return TransientFailure.brokenConnection
    }
    return DownloadError.other(message: error.description)
  }
}
