import Dispatch

/// The one connection through which a process writes to a library. Writes run off the main thread, in
/// the order in which they are submitted, and each is one transaction.
@MainActor
package final class LibraryWriter {
  package struct Options {
    /// What the screen already shows of the write.
    package var preview: Preview?
    /// On a full disk, the reserve and some thumbnails are given up and the write is tried again.
    /// For trashing and purging, which are how the user gets space back.
    package var mayFreeSpace: Bool

    package init(preview: Preview? = nil, mayFreeSpace: Bool = false) {
      self.preview = preview
      self.mayFreeSpace = mayFreeSpace
    }
  }

  private struct Commit<Value: Sendable>: Sendable {
    let value: Value
    /// The commit's number in the change feed, or nil if it changed nothing.
    let sequence: Int64?
  }

  /// How long after the last commit the log is emptied.
  private static let idleDelay: Duration = .milliseconds(500)

  package let location: LibraryLocation
  /// Hears how far a write through very many pictures has come, and gets nil when any write has ended.
  package var didProgress: @MainActor (WriteProgress?) -> Void = { _ in }
  /// Whether anything has been committed.
  package private(set) var hasWritten: Bool = false

  private let queue: ConnectionQueue
  private let feed: ChangeFeed?
  private var idleTimer: Task<Void, any Error>?

  /// With a `feed`, a write's result comes only after the feed's subscribers have taken it up.
  package init(location: LibraryLocation, feed: ChangeFeed? = nil) {
    self.location = location
    self.feed = feed
    queue = ConnectionQueue(location: location, label: "salon.writer")
  }

  /// Opens the library, and creates or upgrades it if need be. Returns whether it can be written.
  @discardableResult
  package func open() async throws -> Bool {
    try await queue.run { [location] state in
      state.isClosed = false
      guard try state.connection(as: .creator).readOnlyCause == nil else { return false }
      SpaceReserve(location: location).refill()
      return true
    }
  }

  package func write<Value: Sendable>(
    _ options: Options = Options(), _ work: @escaping @Sendable (Transaction) throws -> Value,
    then done: @escaping @MainActor (Result<Value, any Error>) -> Void
  ) {
    submit(options, { try $0.write(work) }, then: done)
  }

  @discardableResult
  package func run<Value: Sendable>(
    _ options: Options = Options(), _ work: @escaping @Sendable (Transaction) throws -> Value
  ) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
      write(options, work) { continuation.resume(with: $0) }
    }
  }

  /// Returns once every write so far has been saved and shown, or has failed.
  package func waitUntilSaved() async {
    await withCheckedContinuation { continuation in
      queue.submit { _ in
      } then: { [feed] _ in
        guard let feed else { return continuation.resume() }
        feed.afterPendingRefreshes { continuation.resume() }
      }
    }
  }

  /// Returns once every write is done and the library is closed. Close the readers first.
  package func close() async throws {
    await waitUntilSaved()
    idleTimer?.cancel()
    try await queue.run { [hasWritten] state in
      let staleLog = try state.current?.staleLog()
      if hasWritten { state.current?.checkpoint(emptyingLog: true) }
      state.current = nil
      state.isClosed = true
      try staleLog?.setAsideIfItDoesNotFit()
    }
  }

  /// Like `write`, for work that must also do something on the writer's thread after its commit.
  func submit<Value: Sendable>(
    _ options: Options, _ work: @escaping @Sendable (Connection) throws -> Value,
    then done: @escaping @MainActor (Result<Value, any Error>) -> Void
  ) {
    if let preview = options.preview { feed?.begin(preview) }
    queue.submit { [location, mayFreeSpace = options.mayFreeSpace, didProgress] state in
      let work: (Connection) throws -> Value = { connection in
        connection.reportProgress = { progress in DispatchQueue.main.async { didProgress(progress) }
        }
        return try work(connection)
      }
      do {
        return try Self.commit(work, on: state)
      } catch  where mayFreeSpace && error.mayBeFullDisk {
        try SpaceReserve(location: location).release()
        return try Self.commit(work, on: state)
      }
    } then: { [self] result in
      if case .success(let commit) = result, commit.sequence != nil { didCommit() }
      if let preview = options.preview { feed?.end(preview, commit: result.map(\.sequence)) }
      didProgress(nil)
      afterRefresh { done(result.map(\.value)) }
    }
  }

  private nonisolated static func commit<Value>(
    _ work: (Connection) throws -> Value, on state: ConnectionQueue.State
  ) throws -> Commit<Value> {
    let connection = try state.connection(as: .writer)
    let before = connection.lastCommit
    let value = try work(connection)
    return Commit(
      value: value, sequence: connection.lastCommit == before ? nil : connection.lastCommit)
  }

  private func afterRefresh(_ done: @escaping @MainActor () -> Void) {
    if let feed { feed.refresh(then: done) } else { done() }
  }

  private func didCommit() {
    hasWritten = true
    // The checkpoint is queued only now, so that it holds up nothing that already waits for the write.
    queue.submit { $0.current?.checkpointIfDue() }
    idleTimer?.cancel()
    idleTimer = Task { [queue] in
      try await Task.sleep(for: Self.idleDelay)
      queue.submit { $0.current?.checkpoint(emptyingLog: true) }
    }
  }
}
