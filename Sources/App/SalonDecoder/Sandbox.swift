import CDecoderShim
import Glibc
import Posix

/// The limits that a decoder puts on itself before it sees a file.
enum Sandbox {
  /// Enough for a progressive JPEG at the pixel limit.
  private static let memoryBytes: rlim_t = 4 << 30

  static func enter(after prepare: () throws -> Void) throws {
    // AddressSanitizer's own reservations are far over any limit.
    if !salon_is_sanitized() { try limit(RLIMIT_DATA, to: memoryBytes) }
    try limit(RLIMIT_CORE, to: 0)
    try prepare()
    let status: Int32 = salon_sandbox_enter()
    guard status == 0 else { throw SystemError(.configure, "the sandbox", code: -status) }
  }

  private static func limit(_ resource: __rlimit_resource, to value: rlim_t) throws {
    let kind: __rlimit_resource_t = __rlimit_resource_t(resource.rawValue)
    var limits: rlimit = rlimit()
    try SystemError.check(.read, "a limit") { getrlimit(kind, &limits) }
    limits = rlimit(rlim_cur: min(value, limits.rlim_cur), rlim_max: min(value, limits.rlim_cur))
    try SystemError.check(.configure, "a limit") { setrlimit(kind, &limits) }
  }
}
