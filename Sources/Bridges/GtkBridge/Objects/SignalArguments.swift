import CGtkShim

/// A signal's arguments, counted from 0 after the sender. They are valid only during the handler.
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
