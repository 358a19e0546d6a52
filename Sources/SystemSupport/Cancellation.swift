import CGio

/// Carries a task's cancellation into blocking code.
package final class Cancellation: @unchecked Sendable {
  /// A `GCancellable` may be used from any thread.
  package let pointer: UnsafeMutablePointer<GCancellable> = g_cancellable_new()

  package init() {}

  deinit {
    g_object_unref(pointer)
  }

  package var isCancelled: Bool { g_cancellable_is_cancelled(pointer) != 0 }

  package func cancel() {
    g_cancellable_cancel(pointer)
  }

  package func check() throws {
    if isCancelled { throw CancellationError() }
  }
}
