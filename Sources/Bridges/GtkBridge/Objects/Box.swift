import CGtkShim

/// Carries a Swift value through C as `void *`, with a reference that C gives back to `releaseBox`.
final class Box<Value> {
  private let value: Value

  private init(_ value: Value) {
    self.value = value
  }

  static func retain(_ value: Value) -> UnsafeMutableRawPointer {
    Unmanaged.passRetained(Box(value)).toOpaque()
  }

  static func value(_ pointer: UnsafeMutableRawPointer?) -> Value {
    guard let pointer else { preconditionFailure("a callback lost its data") }
    return Unmanaged<Box>.fromOpaque(pointer).takeUnretainedValue().value
  }

  /// Opens a box inside a callback that GTK makes on the main thread.
  static func open<Argument, Answer>(
    _ pointer: UnsafeMutableRawPointer?, with argument: Argument,
    _ body: @MainActor (Value, Argument) -> Answer
  ) -> Answer {
    nonisolated(unsafe) let value = value(pointer)
    nonisolated(unsafe) let argument = argument
    return MainActor.assumeIsolated { Unchecked(value: body(value, argument)) }.value
  }

  static func open<Answer>(
    _ pointer: UnsafeMutableRawPointer?, _ body: @MainActor (Value) -> Answer
  ) -> Answer {
    open(pointer, with: ()) { value, _ in body(value) }
  }
}

func releaseBox(_ pointer: UnsafeMutableRawPointer?) {
  if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}
