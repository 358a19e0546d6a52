import Dispatch
import GalleryModel

/// A library and its undo history on a thread of their own. Work runs in the order in which it is
/// submitted, and its results reach the main actor in that order too.
package final class LibraryQueue: Sendable {
  /// Touched only on the queue.
  private final class State: @unchecked Sendable {
    var library: Library?
    var history: History = History()
    /// Work that comes late is still done, but does not keep the library open.
    var isClosed: Bool = false
  }

  package let location: LibraryLocation

  private let queue: DispatchQueue = DispatchQueue(label: "salon.library")
  /// Backups have a connection of their own, so that no edit waits for one.
  private let backupQueue: DispatchQueue = DispatchQueue(label: "salon.backups")
  private let state: State = State()

  /// The library is opened by the first piece of work, and by the next if that failed or left it read-only.
  package init(location: LibraryLocation) {
    self.location = location
  }

  package func submit<Value: Sendable>(
    _ work: @escaping @Sendable (Library, inout History) throws -> Value,
    then completion: @escaping @MainActor (Result<Value, any Error>) -> Void
  ) {
    queue.async { [state, location] in
      let result: Result<Value, any Error> = Result {
        let library: Library = try state.library ?? Library(at: location)
        state.library = library.readOnlyCause == nil && !state.isClosed ? library : nil
        return try work(library, &state.history)
      }
      DispatchQueue.main.async { completion(result) }
    }
  }

  @MainActor
  package func run<Value: Sendable>(_ work: @escaping @Sendable (Library) throws -> Value)
    async throws -> Value
  {
    try await withCheckedThrowingContinuation { continuation in
      submit({ library, _ in try work(library) }, then: { continuation.resume(with: $0) })
    }
  }

  /// Copies the database if a backup is due, or in any case if `isForced`.
  package func backUp(isForced: Bool, failed: @escaping @MainActor (any Error) -> Void) {
    backupQueue.async { [backups = Backups(location: location)] in
      do {
        if try isForced || backups.isDue(isClosing: false) { try backups.make() }
      } catch {
        DispatchQueue.main.async { failed(error) }
      }
    }
  }

  package func reopen() {
    queue.async { [state] in state.isClosed = false }
  }

  /// Returns once all work is done, the library is backed up if that is due, and it is closed. The
  /// history ends with it. Only the backup can fail.
  @MainActor
  package func close() async throws {
    let backups = Backups(location: location)
    let finish: @Sendable () throws -> Void = { [state] in
      defer { (state.library, state.history, state.isClosed) = (nil, History(), true) }
      if state.library?.hasWritten == true, try backups.isDue(isClosing: true) {
        try backups.make()
      }
    }
    try await withCheckedThrowingContinuation { continuation in
      queue.async { [backupQueue] in
        let result: Result<Void, any Error> = backupQueue.sync { Result(catching: finish) }
        DispatchQueue.main.async { continuation.resume(with: result) }
      }
    }
  }
}
