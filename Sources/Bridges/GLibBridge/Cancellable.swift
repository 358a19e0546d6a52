import CGio
import Scheduling

/// A `GCancellable` that follows a `Cancellation`, for GIO's blocking calls.
package struct Cancellable: Sendable {
  private let object: Ref = Ref(taking: g_cancellable_new())

  package init(_ cancellation: Cancellation) {
    cancellation.onCancel { [object] in g_cancellable_cancel(object.cast()) }
  }

  package var pointer: UnsafeMutablePointer<GCancellable> { object.cast() }
}
