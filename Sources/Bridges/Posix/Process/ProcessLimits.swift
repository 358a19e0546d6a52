import Glibc

/// Limits that this process puts on itself.
package enum ProcessLimits {
  package static func limitMemory(toBytes bytes: Int) throws {
    try lower(RLIMIT_DATA, named: "RLIMIT_DATA", to: rlim_t(bytes))
  }

  package static func forbidCoreDumps() throws {
    try lower(RLIMIT_CORE, named: "RLIMIT_CORE", to: 0)
  }

  /// Gives the calling thread, and those that it starts, the lowest priority.
  package static func yieldToOthers() throws {
    try SystemError.check(.configure, "nice") {
      setpriority(__priority_which_t(PRIO_PROCESS.rawValue), 0, 19)
    }
  }

  /// Runs `work`, and has SIGALRM end the process if that takes longer than `seconds`.
  package static func ending(afterSeconds seconds: Int, _ work: () throws -> Void) rethrows {
    alarm(UInt32(seconds))
    defer { alarm(0) }
    try work()
  }

  /// Keeps Ctrl+C and the closing of a terminal from reaching the process, and lets go of the descriptors that it
  /// has inherited, such as a script's lock. Call it before any file is opened.
  package static func detach() {
    setsid()
    closefrom(STDERR_FILENO + 1)
  }

  /// Clears the signal mask that the process inherited. Call it before any thread starts.
  package static func unblockSignals() {
    var none = sigset_t()
    sigprocmask(SIG_SETMASK, &none, nil)
  }

  private static func lower(_ resource: __rlimit_resource, named name: String, to value: rlim_t)
    throws
  {
    let kind = __rlimit_resource_t(resource.rawValue)
    var limits = rlimit()
    try SystemError.check(.read, name) { getrlimit(kind, &limits) }
    let lowered = min(value, limits.rlim_cur)
    limits = rlimit(rlim_cur: lowered, rlim_max: lowered)
    try SystemError.check(.configure, name) { setrlimit(kind, &limits) }
  }
}
