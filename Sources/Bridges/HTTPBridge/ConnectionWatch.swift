import CGio
import CSoup
import GLibBridge

/// Follows the making of a message's connection, and keeps it to HTTP/1.1. libsoup 3.2 does not
/// notice that an HTTP/2 stream was reset in its body, and waits until it times out. HTTP/2 would
/// gain nothing, since each download has a connection of its own.
final class ConnectionWatch {
  private typealias Handler =
    @convention(c) (
      OpaquePointer?, GSocketClientEvent, UnsafeMutablePointer<GTlsConnection>?,
      UnsafeMutableRawPointer?
    ) -> Void

  /// Whether the first hop, to the server or to its proxy, has been made.
  private(set) var wasMade: Bool = false

  private let message: Ref
  private var handlerID: gulong = 0

  init(_ message: Ref) {
    self.message = message
    let handler: Handler = { _, event, connection, watch in
      guard let watch else { return }
      Unmanaged<ConnectionWatch>.fromOpaque(watch).takeUnretainedValue().follow(
        event, of: connection)
    }
    handlerID = g_signal_connect_data(
      message.raw, "network-event", unsafeBitCast(handler, to: GCallback.self),
      Unmanaged.passUnretained(self).toOpaque(), nil, SALON_CONNECT_PLAINLY)
  }

  deinit {
    g_signal_handler_disconnect(message.raw, handlerID)
  }

  private func follow(
    _ event: GSocketClientEvent, of connection: UnsafeMutablePointer<GTlsConnection>?
  ) {
    if event == G_SOCKET_CLIENT_CONNECTED { wasMade = true }
    guard event == G_SOCKET_CLIENT_TLS_HANDSHAKING else { return }
    "http/1.1".withCString { g_tls_connection_set_advertised_protocols(connection, [$0, nil]) }
  }
}
