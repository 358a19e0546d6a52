import CGio
import GLibBridge
import Scheduling

/// A blocking `GInputStream`, from a file or from the web.
final class ByteStream {
  private let stream: UnsafeMutablePointer<GInputStream>
  private let cancellation: Cancellation
  private let cancellable: Cancellable

  init(taking stream: UnsafeMutableRawPointer, cancellation: Cancellation) {
    self.stream = stream.assumingMemoryBound(to: GInputStream.self)
    self.cancellation = cancellation
    cancellable = Cancellable(cancellation)
  }

  deinit {
    // Closing a response reads the rest of it, which may be endless, unless that is cancelled.
    let abandon = Cancellation()
    abandon.cancel()
    g_input_stream_close(stream, Cancellable(abandon).pointer, nil)
    g_object_unref(stream)
  }

  /// For a file's stream only: a text that differs after every write to it. Nil where that is unknown.
  func fileVersion() throws -> String? {
    do {
      let info: OpaquePointer = try GLibError.require {
        g_file_input_stream_query_info(
          UnsafeMutablePointer(OpaquePointer(stream)), "standard::size,etag::value",
          cancellable.pointer, $0)
      }
      defer { g_object_unref(UnsafeMutableRawPointer(info)) }
      let tag: String =
        g_file_info_get_attribute_string(info, "etag::value").map { String(cString: $0) } ?? ""
      return "\(g_file_info_get_attribute_uint64(info, "standard::size")) \(tag)"
    } catch let error as GLibError where error.isIO(G_IO_ERROR_NOT_SUPPORTED) {
      return nil
    }
  }

  /// What has arrived. Zero at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    try GLibError.check {
      g_input_stream_read(stream, buffer.baseAddress, gsize(buffer.count), cancellable.pointer, $0)
    }
  }

  /// Fewer than `count` bytes only at the end.
  func read(upTo count: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      let whole = UnsafeMutableRawBufferPointer(buffer)
      while filled < count,
        case let got = try read(
          into: UnsafeMutableRawBufferPointer(rebasing: whole[filled..<count])), got > 0
      {
        filled += got
      }
    }
  }
}
