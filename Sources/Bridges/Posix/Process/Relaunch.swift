import Glibc

package enum Relaunch {
  /// Turns this process into a new run of the program, with some more variables. It returns only by throwing.
  package static func become(arguments: [String], variables: [String: String]) throws {
    for (name, value) in variables { setenv(name, value, 1) }
    ProcessLimits.unblockSignals()
    let program = Installation.program
    let words: [UnsafeMutablePointer<CChar>?] = (["salon"] + arguments).map { strdup($0) } + [nil]
    try SystemError.check(.start, program) { program.withCString { execv($0, words) } }
  }
}
