extension Array where Element: Sendable {
  /// Like `map`, but transforms two elements for each core at a time. The results keep their order.
  package func mapConcurrently<Value: Sendable>(
    progress: (_ done: Int, _ total: Int) -> Void = { _, _ in },
    _ transform: @escaping @Sendable (Element) async throws -> Value
  ) async throws -> [Value] {
    try await withThrowingTaskGroup(of: (Int, Value).self) { group in
      var values: [Value?] = map { _ in nil }
      var next = 0
      for done in indices {
        while next < Swift.min(done + 2 * BlockingQueue.coreCount, count) {
          group.addTask { [next] in (next, try await transform(self[next])) }
          next += 1
        }
        if let (index, value) = try await group.next() { values[index] = .some(value) }
        progress(done + 1, count)
      }
      return values.compactMap { $0 }
    }
  }
}
