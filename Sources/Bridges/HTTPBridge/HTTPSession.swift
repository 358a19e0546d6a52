import CGio
import CSoup
import GLibBridge
import Scheduling

/// A `SoupSession` with a cookie jar of its own, for use on one thread.
package final class HTTPSession {
  /// The request did not get past the proxy.
  package struct ProxyFailure: Error {
    /// Its host and port.
    package let proxy: String
    package let message: String
  }

  private let session: UnsafeMutablePointer<SoupSession> = soup_session_new()
  private let cancellable: Cancellable

  package init(
    userAgent: String, idleSeconds: Int, usesSystemProxy: Bool, cancellation: Cancellation
  ) {
    cancellable = Cancellable(cancellation)
    soup_session_set_user_agent(session, userAgent)
    soup_session_set_timeout(session, guint(idleSeconds))
    soup_session_add_feature_by_type(session, soup_cookie_jar_get_type())
    if !usesSystemProxy { soup_session_set_proxy_resolver(session, nil) }
  }

  deinit {
    soup_session_abort(session)
    g_object_unref(session)
  }

  /// Blocks until the headers have come, and follows no redirect. Nil if libsoup refuses the URL.
  /// The session must outlive the reading of the body.
  package func send(_ request: HTTPRequest) throws -> HTTPResponse? {
    let uri = g_uri_build_with_user(
      SALON_HTTP_URI_FLAGS, request.scheme, request.login?.user, request.login?.password, nil,
      request.host, Int32(request.port ?? -1), request.path, request.query, nil)
    defer { g_uri_unref(uri) }
    guard let created = soup_message_new_from_uri("GET", uri) else { return nil }
    let message = Ref(taking: created)
    soup_message_add_flags(message.opaque, SALON_MESSAGE_NO_REDIRECT)
    for (name, value) in request.headers {
      soup_message_headers_replace(soup_message_get_request_headers(message.opaque), name, value)
    }
    let connection = ConnectionWatch(message)
    do {
      let stream = try GLibError.require {
        soup_session_send(session, message.opaque, cancellable.pointer, $0)
      }
      return HTTPResponse(message, body: ByteStream(Ref(taking: stream), cancellable: cancellable))
    } catch let error as GLibError {
      guard !connection.wasMade || error.kind == .proxyFailed, let proxy = proxy(for: uri) else {
        throw error
      }
      throw ProxyFailure(proxy: proxy, message: error.description)
    }
  }

  /// The host and port of the proxy that an address goes through, if any.
  private func proxy(for uri: OpaquePointer?) -> String? {
    guard let resolver = soup_session_get_proxy_resolver(session),
      let address = String(taking: g_uri_to_string(uri)),
      let proxies = g_proxy_resolver_lookup(resolver, address, cancellable.pointer, nil)
    else { return nil }
    defer { g_strfreev(proxies) }
    guard let first = proxies.pointee, let place = URI.hostAndPort(of: String(cString: first)),
      !place.host.isEmpty
    else { return nil }
    return place.host + (place.port.map { ":\($0)" } ?? "")
  }
}
