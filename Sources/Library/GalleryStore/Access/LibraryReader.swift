import Scheduling

/// Reads a library off the main thread, on a connection of its own that never waits for a writer.
/// Its answers come in the order of the questions, so a later one is never older.
@MainActor
package final class LibraryReader {
  package let location: LibraryLocation

  private let queue: ConnectionQueue
  private let content: (any ContentSearch)?
  private let reportFailure: @MainActor (any Error) -> Void

  /// `reportFailure` gets the errors of `read`.
  package init(
    location: LibraryLocation, content: (any ContentSearch)? = nil,
    reportFailure: @escaping @MainActor (any Error) -> Void
  ) {
    self.content = content
    self.location = location
    self.reportFailure = reportFailure
    queue = ConnectionQueue(location: location, label: "salon.reader")
  }

  /// `done` gets nil after a failure, which has been reported, or after a `cancellation`.
  package func read<Value: Sendable>(
    until cancellation: Cancellation? = nil,
    _ work: @escaping @Sendable (Snapshot) throws -> Value,
    then done: @escaping @MainActor (Value?) -> Void
  ) {
    queue.submit { [content] in
      try $0.connection(as: .reader).read(with: content, until: cancellation, work)
    } then: { [reportFailure] result in
      do {
        done(try result.get())
      } catch {
        if !(error is CancellationError) { reportFailure(error) }
        done(nil)
      }
    }
  }

  /// Runs a read and throws its failure, for callers that deal with one themselves.
  package func run<Value: Sendable>(_ work: @escaping @Sendable (Snapshot) throws -> Value)
    async throws -> Value
  {
    try await queue.run { [content] in try $0.connection(as: .reader).read(with: content, work) }
  }

  /// Like `run`, for work that comes by the thousand and need not wake the main thread.
  package nonisolated func runOffMainThread<Value: Sendable>(
    _ work: @escaping @Sendable (Snapshot) throws -> Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      queue.submit { state in
        continuation.resume(with: Result { try state.connection(as: .reader).read(work) })
      }
    }
  }

  /// Calls `done` once everything that has been asked so far is answered.
  package func afterPendingReads(_ done: @escaping @MainActor () -> Void) {
    queue.submit({ _ in }, then: { _ in done() })
  }

  /// Lets go of the library. A later read opens it only for its own duration.
  package func close() async {
    queue.submit { state in
      state.current = nil
      state.isClosed = true
    }
    await withCheckedContinuation { continuation in afterPendingReads { continuation.resume() } }
  }
}
