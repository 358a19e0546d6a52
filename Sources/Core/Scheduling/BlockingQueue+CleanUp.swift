extension BlockingQueue {
  /// Runs `work` and waits for it, even if the calling task has been cancelled.
  package func cleanUp(_ work: @escaping @Sendable () -> Void) async {
    // `run` throws only when its task is cancelled, and nothing can cancel this one.
    _ = await Task { try await run(priority: .visible) { _ in work() } }.result
  }
}
