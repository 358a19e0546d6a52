import Dispatch

/// A connection on a thread of its own. Work runs in the order in which it is submitted, and its
/// results reach the main actor in that order too.
final class ConnectionQueue: Sendable {
  /// The queue's own state, which only its work may touch.
  final class State: @unchecked Sendable {
    /// Work that comes after `close` is still done, but does not keep the library open.
    var isClosed: Bool = false
    /// Nil until the first piece of work, and after one that failed to open the library.
    var current: Connection?

    private let location: LibraryLocation

    fileprivate init(location: LibraryLocation) {
      self.location = location
    }

    /// A writer that could only read tries again each time, since the cause may have gone.
    func connection(as role: Connection.Role) throws -> Connection {
      if let current, try !current.isOutdated(), role == .reader || current.readOnlyCause == nil {
        return current
      }
      current = nil
      let opened = try Connection(to: location, as: role)
      if !isClosed { current = opened }
      return opened
    }
  }

  private let queue: DispatchQueue
  private let state: State

  init(location: LibraryLocation, label: String) {
    queue = DispatchQueue(label: label)
    state = State(location: location)
  }

  func submit<Value: Sendable>(
    _ work: @escaping @Sendable (State) throws -> Value,
    then completion: @escaping @MainActor (Result<Value, any Error>) -> Void
  ) {
    queue.async { [state] in
      let result = Result { try work(state) }
      DispatchQueue.main.async { completion(result) }
    }
  }

  /// Queues work that has no result.
  func submit(_ work: @escaping @Sendable (State) -> Void) {
    queue.async { [state] in work(state) }
  }

  @MainActor
  func run<Value: Sendable>(_ work: @escaping @Sendable (State) throws -> Value) async throws
    -> Value
  {
    try await withCheckedThrowingContinuation { continuation in
      submit(work, then: { continuation.resume(with: $0) })
    }
  }
}
