/// The source of every delay in a drag, so that a test can run them without waiting.
@MainActor
public protocol DragClock {
  /// Runs `action` once after `delay`, unless the returned closure is called first.
  func schedule(after delay: Duration, _ action: @escaping @MainActor () -> Void)
    -> @MainActor () -> Void
}

public struct SystemDragClock: DragClock {
  public init() {}

  public func schedule(after delay: Duration, _ action: @escaping @MainActor () -> Void)
    -> @MainActor () -> Void
  {
    let task: Task<Void, any Error> = Task {
      try await Task.sleep(for: delay)
      try Task.checkCancellation()
      action()
    }
    return { task.cancel() }
  }
}
