import CGio
import SystemSupport

/// A blocking `GInputStream`, from a file or from the web.
final class ByteStream {
  private let stream: UnsafeMutablePointer<GInputStream>
  private let cancellation: Cancellation

  init(taking stream: UnsafeMutableRawPointer, cancellation: Cancellation) {
    self.stream = stream.assumingMemoryBound(to: GInputStream.self)
    self.cancellation = cancellation
  }

  deinit {
    // Closing a response reads the rest of it, which may be endless, unless that is cancelled.
    let abandon: Cancellation = Cancellation()
    abandon.cancel()
    g_input_stream_close(stream, abandon.pointer, nil)
    g_object_unref(stream)
  }

  /// For a file's stream only: a text that differs after every write to it. Nil where that is unknown.
  func fileVersion() throws -> String? {
    do {
      let info: OpaquePointer = try GLibError.require {
        g_file_input_stream_query_info(
          UnsafeMutablePointer(OpaquePointer(stream)), "standard::size,etag::value",
          cancellation.pointer, $0)
      }
      defer { g_object_unref(UnsafeMutableRawPointer(info)) }
      let tag: String =
        g_file_info_get_attribute_string(info, "etag::value").map { String(cString: $0) } ?? ""
      return "\(g_file_info_get_attribute_uint64(info, "standard::size")) \(tag)"
    } catch let error as GLibError where error.isIO(G_IO_ERROR_NOT_SUPPORTED) {
      return nil
    }
  }

  /// What has arrived, up to `count` bytes. Empty at the end.
  func readSome(upTo count: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      let start: UnsafeMutablePointer<UInt8>? = buffer.baseAddress
      filled = try GLibError.check {
        g_input_stream_read(stream, start, gsize(count), cancellation.pointer, $0)
      }
    }
  }

  /// Fewer than `count` bytes only at the end.
  func read(upTo count: Int) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count < count {
      let chunk: [UInt8] = try readSome(upTo: min(count - bytes.count, 1 << 16))
      if chunk.isEmpty { break }
      bytes += chunk
    }
    return bytes
  }
}
