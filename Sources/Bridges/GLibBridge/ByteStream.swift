import CGio

/// A `GInputStream`, from a file or from the web. Every call blocks.
package final class ByteStream {
  private let stream: Ref
  private let cancellable: Cancellable

  package init(_ stream: Ref, cancellable: Cancellable) {
    self.stream = stream
    self.cancellable = cancellable
  }

  deinit {
    // Closing an HTTP response reads the rest of it, which may be endless, unless that is cancelled.
    let cancelled = Ref(taking: g_cancellable_new())
    g_cancellable_cancel(cancelled.cast())
    withExtendedLifetime(cancelled) {
      _ = g_input_stream_close(stream.cast(), cancelled.cast(), nil)
    }
  }

  /// A text that differs after every write to the file, or nil where the file system cannot tell.
  /// The stream must come from `GioFile.open`.
  package func fileVersion() throws -> String? {
    do {
      let info = Ref(
        taking: try GLibError.require {
          g_file_input_stream_query_info(
            stream.cast(), "standard::size,etag::value", cancellable.pointer, $0)
        })
      return "\(info.integer("standard::size")) \(info.text("etag::value") ?? "")"
    } catch let error as GLibError where error.kind == .notSupported {
      return nil
    }
  }

  /// Fills the start of `buffer` with what has arrived, and returns the count: zero at the end.
  package func read(into buffer: inout [UInt8]) throws -> Int {
    try buffer.withUnsafeMutableBytes { bytes in
      try GLibError.check {
        g_input_stream_read(
          stream.cast(), bytes.baseAddress, gsize(bytes.count), cancellable.pointer, $0)
      }
    }
  }

  /// Fewer than `count` bytes only at the end.
  package func read(upTo count: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      var length: gsize = 0
      _ = try GLibError.check {
        g_input_stream_read_all(
          stream.cast(), buffer.baseAddress, gsize(count), &length, cancellable.pointer, $0)
      }
      filled = Int(length)
    }
  }
}
