import Dispatch
import GalleryModel

/// A library and its undo history on a thread of their own. Work runs in the order in which it is
/// submitted, and its results reach the main actor in that order too.
package final class LibraryQueue: Sendable {
  /// Touched only on the queue.
  private final class State: @unchecked Sendable {
    var library: Library?
    var history: History = History()
  }

  package let location: LibraryLocation

  private let queue: DispatchQueue = DispatchQueue(label: "salon.library")
  private let state: State = State()

  /// The library is opened by the first piece of work, and by the next if that failed.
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
        state.library = library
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
}
