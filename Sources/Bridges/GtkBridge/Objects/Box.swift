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
    nonisolated(unsafe) let (value, argument): (Value, Argument) = (value(pointer), argument)
    return MainActor.assumeIsolated { Unchecked(value: body(value, argument)) }.value
  }

  static func open<Answer>(
    _ pointer: UnsafeMutableRawPointer?, _ body: @MainActor (Value) -> Answer
  ) -> Answer {
    open(pointer, with: ()) { value, _ in body(value) }
  }
}

/// Lets a value that never leaves its thread, or that one thread hands to another, pass the checker.
struct Unchecked<Value>: @unchecked Sendable {
  let value: Value
}

func releaseBox(_ pointer: UnsafeMutableRawPointer?) {
  if let pointer { Unmanaged<AnyObject>.fromOpaque(pointer).release() }
}

/// A list of strings as C wants it, ended by NULL.
func withStringList<Answer>(
  _ strings: [String], _ body: (UnsafeMutablePointer<UnsafePointer<CChar>?>) -> Answer
) -> Answer {
  var list: [UnsafePointer<CChar>?] = strings.map { UnsafePointer(g_strdup($0)) } + [nil]
  defer { for text in list { g_free(UnsafeMutablePointer(mutating: text)) } }
  return body(&list)
}

func strings(in list: UnsafePointer<UnsafePointer<CChar>?>?) -> [String] {
  guard let list else { return [] }
  return (0...).lazy.map { list[$0] }.prefix { $0 != nil }.compactMap {
    $0.map { String(cString: $0) }
  }
}
