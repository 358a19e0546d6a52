import CSandbox
import Posix

/// The seccomp filter of `salon-sandbox.c`.
package enum SystemCallFilter {
  /// Limits the memory, runs `prepare`, and installs the filter. The process can then only compute,
  /// read files and use the descriptors that it is given.
  package static func confineProcess(toBytes bytes: Int, prepare: () throws -> Void = {}) throws {
    // AddressSanitizer reserves far more memory than the limit allows.
    if !salon_is_sanitized() { try ProcessLimits.limitMemory(toBytes: bytes) }
    try ProcessLimits.forbidCoreDumps()
    try prepare()
    let status = salon_sandbox_enter()
    guard status == 0 else { throw SystemError(.configure, "seccomp", code: -status) }
  }
}
