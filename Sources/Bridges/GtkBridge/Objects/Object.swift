import CGtkShim

/// Owns one reference to a GObject.
@MainActor
package class Object {
  nonisolated(unsafe) let raw: UnsafeMutableRawPointer

  /// Takes over a new or floating reference. A constructor that returns NULL is a programming error.
  init(taking pointer: UnsafeMutableRawPointer?) {
    guard let pointer else { preconditionFailure("GTK returned no object") }
    raw = g_object_take_ref(pointer)
  }

  deinit {
    g_object_unref(raw)
  }

  static func retaining(_ pointer: OpaquePointer?) -> Object {
    Object(taking: g_object_ref(UnsafeMutableRawPointer(pointer)))
  }

  /// The object, for the types that GTK's headers leave incomplete.
  var opaque: OpaquePointer { OpaquePointer(raw) }

  func cast<Instance>() -> UnsafeMutablePointer<Instance> {
    raw.assumingMemoryBound(to: Instance.self)
  }

  /// Connects to a signal. The handler lives as long as the GObject, so it must not keep this
  /// wrapper alive.
  func on(_ signal: String, _ handler: @escaping @MainActor (SignalArguments) -> Void) {
    ask(signal) {
      handler($0)
      return false
    }
  }

  /// Like `on`, for a signal whose handler returns whether it handled the event.
  func ask(_ signal: String, _ handler: @escaping SignalHandler) {
    let box: UnsafeMutableRawPointer = Box.retain(handler)
    let closure: UnsafeMutablePointer<GClosure>? = salon_closure_new()
    g_closure_add_finalize_notifier(closure, box) { box, _ in releaseBox(box) }
    g_closure_set_meta_marshal(closure, box) { _, result, _, values, _, box in
      nonisolated(unsafe) let box = box
      nonisolated(unsafe) let result = result
      nonisolated(unsafe) let values = values
      MainActor.assumeIsolated {
        let isHandled: Bool = Box<SignalHandler>.value(box)(SignalArguments(values: values))
        if let result, salon_value_holds_boolean(result) != 0 {
          g_value_set_boolean(result, isHandled.gboolean)
        }
      }
    }
    g_signal_connect_closure(raw, signal, closure, 0)
  }
}

typealias SignalHandler = @MainActor (SignalArguments) -> Bool

extension Bool {
  var gboolean: CGtkShim.gboolean { self ? 1 : 0 }
}
