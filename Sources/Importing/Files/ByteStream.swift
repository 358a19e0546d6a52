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
