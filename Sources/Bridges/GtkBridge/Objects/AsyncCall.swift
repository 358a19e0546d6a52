import CGtkShim
import GLibBridge
import Scheduling

/// Awaits one of GIO's `_async` and `_finish` pairs on the main loop, with a timeout.
///
/// At the timeout it throws without waiting for the call, because some of GDK's streams ignore
/// cancellation.
@MainActor
func awaitGIO<Value>(
  timeout: Duration, orThrow stalled: any Error,
  start: (UnsafeMutablePointer<GCancellable>, GAsyncReadyCallback, UnsafeMutableRawPointer) -> Void,
  finish: @escaping @MainActor (OpaquePointer?) throws -> Value
) async throws -> Value {
  typealias Ready = @MainActor (OpaquePointer?) -> Void
  let cancellation = Cancellation()
  let cancellable = Cancellable(cancellation)
  var waiting: CheckedContinuation<Unchecked<Value>, any Error>?
  let timer: Task<Void, any Error> = Task {
    try await Task.sleep(for: timeout)
    waiting.take()?.resume(throwing: stalled)
    cancellation.cancel()
  }
  defer { timer.cancel() }
  return try await withCheckedThrowingContinuation { continuation in
    waiting = continuation
    let ready: Ready = { result in
      let outcome: Result<Unchecked<Value>, any Error> = Result {
        Unchecked(value: try finish(result))
      }
      waiting.take()?.resume(with: outcome)
    }
    start(
      cancellable.pointer,
      { _, result, box in
        Box<Ready>.open(box, with: result) { $0($1) }
        releaseBox(box)
      }, Box.retain(ready))
  }.value
}
