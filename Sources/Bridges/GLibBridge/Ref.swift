import CGio

/// Owns one reference to a GObject that may be used from any thread.
package final class Ref: @unchecked Sendable {
  package let raw: UnsafeMutableRawPointer

  /// Takes over a reference that the caller owns.
  package init(taking pointer: UnsafeMutableRawPointer) {
    raw = pointer
  }

  package convenience init(taking pointer: OpaquePointer) {
    self.init(taking: UnsafeMutableRawPointer(pointer))
  }

  deinit {
    g_object_unref(raw)
  }

  /// The object, for the types that GLib's headers leave incomplete.
  package var opaque: OpaquePointer { OpaquePointer(raw) }

  package func cast<Instance>() -> UnsafeMutablePointer<Instance> {
    raw.assumingMemoryBound(to: Instance.self)
  }
}
