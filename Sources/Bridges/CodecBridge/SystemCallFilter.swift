import CDecoderShim
import Posix

/// The seccomp filter of `salon-sandbox.c`.
package enum SystemCallFilter {
  /// Whether AddressSanitizer is compiled in.
  package static var isProcessSanitized: Bool { salon_is_sanitized() }

  /// Installs the filter. The process can then only compute, read files and use the descriptors
  /// that it is given.
  package static func install() throws {
    let status = salon_sandbox_enter()
    guard status == 0 else { throw SystemError(.configure, "seccomp", code: -status) }
  }
}
