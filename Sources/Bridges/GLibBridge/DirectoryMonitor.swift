import CGio
import Posix
import Scheduling

/// Watches the entries of a directory with a `GFileMonitor`, for as long as it is held. It runs a GLib
/// context on a thread of its own, so it works with or without a GTK main loop.
package final class DirectoryMonitor {
  private final class Handler: Sendable {
    let run: @Sendable () -> Void

    init(_ run: @escaping @Sendable () -> Void) {
      self.run = run
    }
  }

  private let cancellation: Cancellation = Cancellation()

  /// `changed` runs on the monitor's thread: once when watching has begun, and then whenever an entry
  /// has been written, made or removed, or the directory itself has gone.
  package init(
    directory: FilePath, changed: @escaping @Sendable () -> Void,
    failed: @escaping @Sendable (any Error) -> Void
  ) {
    Self.startThread { [cancellation] in
      do {
        try Self.watch(directory, handler: Handler(changed), until: cancellation)
      } catch {
        failed(error)
      }
    }
  }

  deinit {
    cancellation.cancel()
  }

  /// Dispatch has 255 threads for all its queues, and every queue hangs once that many are held.
  private static func startThread(_ body: @escaping @Sendable () -> Void) {
    let main: GThreadFunc = { handler in
      if let handler { Unmanaged<Handler>.fromOpaque(handler).takeRetainedValue().run() }
      return nil
    }
    g_thread_unref(
      g_thread_new("salon.monitor", main, Unmanaged.passRetained(Handler(body)).toOpaque()))
  }

  private static func watch(_ directory: FilePath, handler: Handler, until stop: Cancellation)
    throws
  {
    let context = g_main_context_new()
    g_main_context_push_thread_default(context)
    defer {
      g_main_context_pop_thread_default(context)
      g_main_context_unref(context)
    }
    let file = Ref(taking: directory.withCString { g_file_new_for_path($0) })
    let monitor = Ref(
      taking: try GLibError.require {
        g_file_monitor_directory(file.opaque, SALON_FILE_MONITOR_DEFAULT, nil, $0)
      })
    connect(handler, to: monitor)
    g_file_monitor_set_rate_limit(monitor.cast(), 0)

    nonisolated(unsafe) let wakeable = g_main_context_ref(context)
    stop.onCancel {
      g_main_context_wakeup(wakeable)
      g_main_context_unref(wakeable)
    }
    handler.run()
    while !stop.isCancelled { g_main_context_iteration(context, 1) }
    g_file_monitor_cancel(monitor.cast())
    withExtendedLifetime(handler) {}
  }

  private static func connect(_ handler: Handler, to monitor: Ref) {
    typealias Pointer = UnsafeMutableRawPointer?
    let callback: @convention(c) (Pointer, Pointer, Pointer, GFileMonitorEvent, Pointer) -> Void = {
      _, _, _, event, handler in
      // A file that is being written reports each write; only the end of the writing matters.
      guard event != G_FILE_MONITOR_EVENT_CHANGED, let handler else { return }
      Unmanaged<Handler>.fromOpaque(handler).takeUnretainedValue().run()
    }
    g_signal_connect_data(
      monitor.raw, "changed", unsafeBitCast(callback, to: GCallback.self),
      Unmanaged.passUnretained(handler).toOpaque(), nil, GConnectFlags(rawValue: 0))
  }
}
