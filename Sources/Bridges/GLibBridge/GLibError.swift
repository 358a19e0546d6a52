import CGio
import Localization

/// A `GError`, copied into Swift.
package struct GLibError: Error, CustomStringConvertible {
  package typealias Slot = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>

  package let domain: GQuark
  package let code: Int32
  package let description: String

  package func isIO(_ kind: GIOErrorEnum) -> Bool {
    domain == g_io_error_quark() && code == kind.rawValue
  }

  /// Makes a call that reports through a `GError **`.
  package static func check<Value>(_ call: (Slot) -> Value) throws -> Value {
    var pointer: UnsafeMutablePointer<GError>?
    let value: Value = call(&pointer)
    guard let pointer else { return value }
    defer { g_error_free(pointer) }
    let error = GLibError(
      domain: pointer.pointee.domain, code: pointer.pointee.code,
      description: String(cString: pointer.pointee.message))
    throw error.isIO(G_IO_ERROR_CANCELLED) ? CancellationError() : error
  }

  /// Makes a call that reports through a `GError **`, and returns NULL when it fails.
  package static func require<Value>(_ call: (Slot) -> Value?) throws -> Value {
    guard let value = try check(call) else {
      throw GLibError(domain: 0, code: 0, description: tr("the system gave no answer"))
    }
    return value
  }
}

extension String {
  /// Copies a string that GLib allocated, and frees it.
  package init?(taking pointer: UnsafeMutablePointer<CChar>?) {
    guard let pointer else { return nil }
    self.init(cString: pointer)
    g_free(pointer)
  }
}
