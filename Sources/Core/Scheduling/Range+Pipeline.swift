extension Range<Int> {
  /// Runs `prepare` for a few indices for each core at once, and `finish` for one after another, in order.
  /// Preparing keeps only a little ahead, so the results that wait do not grow with the range.
  package func pipeline<Value: Sendable>(
    isolation: isolated (any Actor)? = #isolation,
    prepare: @escaping @Sendable (Int) async throws -> Value,
    finish: (Int, Result<Value, any Error>) async throws -> Void
  ) async throws {
    try await withThrowingTaskGroup(of: (Int, Result<Value, any Error>).self) { group in
      var waiting: [Int: Result<Value, any Error>] = [:]
      var unstarted = self
      for index in self {
        while let next = unstarted.first, next < index + 3 * BlockingQueue.coreCount {
          unstarted.removeFirst()
          group.addTask {
            do {
              return (next, .success(try await prepare(next)))
            } catch {
              return (next, .failure(error))
            }
          }
        }
        while waiting[index] == nil, let (done, result) = try await group.next() {
          waiting[done] = result
        }
        try Task.checkCancellation()
        if let result = waiting.removeValue(forKey: index) { try await finish(index, result) }
      }
    }
  }
}
