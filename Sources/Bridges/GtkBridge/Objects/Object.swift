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

  /// For the types that GTK's headers leave incomplete.
  var opaque: OpaquePointer { OpaquePointer(raw) }

  func cast<Instance>() -> UnsafeMutablePointer<Instance> {
    raw.assumingMemoryBound(to: Instance.self)
  }

  /// The handler lives as long as the GObject, so it must not keep this wrapper alive.
  func on(_ signal: String, _ handler: @escaping @MainActor (SignalArguments) -> Void) {
    ask(signal) {
      handler($0)
      return false
    }
  }

  /// For a signal whose handler says whether it dealt with the event.
  func ask(_ signal: String, _ handler: @escaping SignalHandler) {
    let box: UnsafeMutableRawPointer = Box.retain(handler)
    let closure: UnsafeMutablePointer<GClosure>? = salon_closure_new()
    g_closure_add_finalize_notifier(closure, box) { box, _ in releaseBox(box) }
    g_closure_set_meta_marshal(closure, box) { _, result, _, values, _, box in
      nonisolated(unsafe) let (box, result, values) = (box, result, values)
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

/// A signal's arguments, counted from 0 after the sender. They are good only during the handler.
struct SignalArguments {
  let values: UnsafePointer<GValue>?

  func double(_ index: Int) -> Double { g_value_get_double(value(index)) }
  func int(_ index: Int) -> Int { Int(g_value_get_int(value(index))) }
  func unsigned(_ index: Int) -> UInt32 { g_value_get_uint(value(index)) }
  func flags(_ index: Int) -> UInt32 { g_value_get_flags(value(index)) }
  func text(_ index: Int) -> String { String(cString: g_value_get_string(value(index))) }
  func pointer(_ index: Int) -> OpaquePointer? { OpaquePointer(g_value_peek_pointer(value(index))) }

  private func value(_ index: Int) -> UnsafePointer<GValue>? { values?.advanced(by: index + 1) }
}

extension Bool {
  var gboolean: CGtkShim.gboolean { self ? 1 : 0 }
}
