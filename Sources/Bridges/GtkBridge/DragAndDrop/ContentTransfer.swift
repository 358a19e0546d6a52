import CGtkShim
import DragDrop
import GLibBridge
import Localization
import Scheduling

/// Carries bytes between item providers and GDK's drags, drops and clipboard.
@MainActor
enum ContentTransfer {
  /// A format without data that is always offered, because GDK needs at least one.
  static let privateType: String = "application/x-salon-private"

  /// The caller owns the result.
  static func content(for provider: ItemProvider) -> UnsafeMutablePointer<GdkContentProvider>? {
    withStringList(provider.sharedTypes + [privateType]) { types in
      salon_content_new(
        types,
        { box, type, request in
          let type = type.map { String(cString: $0) } ?? ""
          Box<ItemProvider>.open(box, with: request) { provider, request in
            ContentTransfer.answer(Unchecked(value: request), with: type, of: provider)
          }
        }, Box.retain(provider), releaseBox)
    }
  }

  static func types(in formats: OpaquePointer?) -> [String] {
    strings(in: gdk_content_formats_get_mime_types(formats, nil))
  }

  static func read(_ type: String, ofDrop drop: Object, time: UInt32, policy: TransferPolicy)
    async throws -> [UInt8]
  {
    guard salon_display_is_x11() == 0 else {
      return try await readX11(type, time: time, policy: policy)
    }
    return try await read(type, policy: policy) { types, cancellable, ready, box in
      gdk_drop_read_async(drop.opaque, types, G_PRIORITY_DEFAULT, cancellable, ready, box)
    } finish: {
      gdk_drop_read_finish(drop.opaque, $0, nil, $1)
    }
  }

  static func read(_ type: String, ofClipboard clipboard: OpaquePointer?, policy: TransferPolicy)
    async throws -> [UInt8]
  {
    try await read(type, policy: policy) { types, cancellable, ready, box in
      gdk_clipboard_read_async(clipboard, types, G_PRIORITY_DEFAULT, cancellable, ready, box)
    } finish: {
      gdk_clipboard_read_finish(clipboard, $0, nil, $1)
    }
  }

  private static func answer(
    _ request: Unchecked<OpaquePointer?>, with type: String, of provider: ItemProvider
  ) {
    let isPadded: Bool = type == ItemProvider.uriListType && salon_display_is_x11() == 0
    let padding: Task<Void, any Error>? = isPadded ? sendBlankLines(for: request) : nil
    Task {
      defer { padding?.cancel() }
      do {
        let bytes: [UInt8] = try await provider.loadData(type)
        let data: OpaquePointer? = g_bytes_new(bytes, gsize(bytes.count))
        salon_content_reply(request.value, data, nil)
        g_bytes_unref(data)
      } catch {
        salon_content_reply(request.value, nil, explain(error))
      }
    }
  }

  /// Qt on Wayland gives up on a source that sends nothing for a second, and copying many files takes
  /// longer. Every reader of a URI list passes over blank lines. A reader that has gone ends the task.
  private static func sendBlankLines(for request: Unchecked<OpaquePointer?>) -> Task<
    Void, any Error
  > {
    let stream = Object.retaining(OpaquePointer(g_task_get_task_data(request.value)))
    return Task {
      while true {
        try await Task.sleep(for: .milliseconds(300))
        try Task.checkCancellation()
        _ = try GLibError.check { g_output_stream_write(stream.cast(), "\r\n", 2, nil, $0) }
      }
    }
  }

  private static func read(
    _ type: String, policy: TransferPolicy,
    start: (
      UnsafeMutablePointer<UnsafePointer<CChar>?>, UnsafeMutablePointer<GCancellable>,
      GAsyncReadyCallback, UnsafeMutableRawPointer
    ) -> Void,
    finish:
      @escaping @MainActor (OpaquePointer?, GLibError.Slot) -> UnsafeMutablePointer<GInputStream>?
  ) async throws -> [UInt8] {
    let stream: Object = try await awaitGIO(
      timeout: TransferPolicy.timeout, orThrow: policy.stalled
    ) { cancellable, ready, box in
      withStringList([type]) { start($0, cancellable, ready, box) }
    } finish: { result in
      Object(taking: try GLibError.require { finish(result, $0) })
    }
    let limit: Int = policy.limit(type)
    var bytes: [UInt8] = []
    while true {
      let chunk: [UInt8] = try await awaitGIO(
        timeout: TransferPolicy.timeout, orThrow: policy.stalled
      ) {
        g_input_stream_read_bytes_async(stream.cast(), 1 << 20, G_PRIORITY_DEFAULT, $0, $1, $2)
      } finish: { result in
        let data: OpaquePointer = try GLibError.require {
          g_input_stream_read_bytes_finish(stream.cast(), result, $0)
        }
        defer { g_bytes_unref(data) }
        return Array(
          UnsafeRawBufferPointer(
            start: g_bytes_get_data(data, nil), count: Int(g_bytes_get_size(data))))
      }
      if chunk.isEmpty { return bytes }
      guard bytes.count + chunk.count <= limit else { throw policy.overLimit(limit) }
      bytes += chunk
    }
  }

  private static func readX11(_ type: String, time: UInt32, policy: TransferPolicy) async throws
    -> [UInt8]
  {
    let display = String(cString: gdk_display_get_name(gdk_display_get_default()))
    let limit: Int = policy.limit(type)
    let timeout = Int32(TransferPolicy.timeout.components.seconds * 1000)
    let read = try await BlockingQueue(width: 1).run {
      _ -> (result: SalonReadResult, bytes: [UInt8]) in
      let array: UnsafeMutablePointer<GByteArray> = g_byte_array_new()
      defer { g_byte_array_unref(array) }
      let result = salon_x11_read_drop(display, type, time, timeout, gsize(limit), array)
      guard result == .done else { return (result, []) }
      let bytes = UnsafeBufferPointer(start: array.pointee.data, count: Int(array.pointee.len))
      return (result, Array(bytes))
    }
    switch read.result {
    case .done: return read.bytes
    case .refused: throw ItemProvider.UnavailableType(type: type)
    case .stalled: throw policy.stalled
    case .tooLarge: throw policy.overLimit(limit)
    }
  }
}
