import Dispatch
import Glibc

/// Runs calls that block on a bounded number of threads, away from Swift's cooperative pool.
package final class BlockingQueue: Sendable {
  package static let coreCount: Int = max(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 1)
  /// The queue for short work on local files.
  package static let files: BlockingQueue = BlockingQueue(width: 4)

  let limiter: Limiter

  package init(width: Int) {
    limiter = Limiter(width: width)
  }

  /// Cancelling the task keeps waiting work from starting, and is passed on to running work.
  package func run<Value: Sendable>(
    priority: Priority = .batch, _ work: @escaping @Sendable (Cancellation) throws -> Value
  ) async throws -> Value {
    try await limiter.run(priority: priority) {
      let cancellation = Cancellation()
      return try await withTaskCancellationHandler {
        try await withCheckedThrowingContinuation { continuation in
          // A new serial queue gets a thread of its own. The global queues share their few threads
          // with Swift's cooperative pool.
          DispatchQueue(label: "salon.blocking").async {
            continuation.resume(with: Result { try work(cancellation) })
          }
        }
      } onCancel: {
        cancellation.cancel()
      }
    }
  }
}
