import CGio
import Glibc
import Posix

/// One end of a Unix stream socket, which carries bytes and open files. Every transfer blocks.
package struct UnixConnection: Sendable {
  package enum Failure: Error {
    case closed
    case timedOut
  }

  private let socket: Ref
  private let connection: Ref

  /// Takes over an open socket.
  package init(descriptor: Int32) throws {
    socket = Ref(taking: try GLibError.require { g_socket_new_from_fd(descriptor, $0) })
    connection = Ref(taking: g_socket_connection_factory_create_connection(socket.cast()))
  }

  /// A new connection, and its other end for a child process. `name` is for error messages.
  package static func pair(name: String) throws -> (own: UnixConnection, other: File) {
    var ends: [Int32] = [0, 0]
    try SystemError.check(.start, name) {
      socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    }
    let other = File(descriptor: ends[1], name: name)
    return (try UnixConnection(descriptor: ends[0]), other)
  }

  /// Sets the longest that a transfer may wait without progress.
  package func setTimeout(seconds: Int) {
    g_socket_set_timeout(socket.cast(), guint(seconds))
  }

  package func send(_ file: File, cancellable: Cancellable?) throws {
    _ = try check {
      g_unix_connection_send_fd(connection.cast(), file.descriptor, cancellable?.pointer, $0)
    }
  }

  /// `name` is for error messages.
  package func receiveFile(name: String) throws -> File {
    let descriptor = try check { g_unix_connection_receive_fd(connection.cast(), nil, $0) }
    guard descriptor >= 0 else { throw Failure.closed }
    return File(descriptor: descriptor, name: name)
  }

  package func send(_ bytes: [UInt8], cancellable: Cancellable?) throws {
    let stream = g_io_stream_get_output_stream(connection.cast())
    _ = try check {
      g_output_stream_write_all(stream, bytes, gsize(bytes.count), nil, cancellable?.pointer, $0)
    }
  }

  package func receive(exactly count: Int, cancellable: Cancellable?) throws -> [UInt8] {
    guard count > 0 else { return [] }
    let stream = g_io_stream_get_input_stream(connection.cast())
    return try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      var received: gsize = 0
      _ = try check {
        g_input_stream_read_all(
          stream, buffer.baseAddress, gsize(count), &received, cancellable?.pointer, $0)
      }
      guard received == count else { throw Failure.closed }
      filled = count
    }
  }

  private func check<Value>(_ call: (GLibError.Slot) -> Value) throws -> Value {
    do {
      return try GLibError.check(call)
    } catch let error as GLibError where error.isIO(G_IO_ERROR_TIMED_OUT) {
      throw Failure.timedOut
    } catch let error as GLibError where error.isIO(SALON_IO_ERROR_BROKEN_PIPE) {
      throw Failure.closed
    }
  }
}
