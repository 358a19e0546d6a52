import Glibc
import Localization
import Synchronization
import Texts

/// Standard output and error, unbuffered and a whole line at a time.
package enum Console {
  /// Why standard output has lost something, if it has. A reader that has had enough is no loss.
  package static var outputFailure: SystemError? {
    let code: Int32 = outputCode.load(ordering: .relaxed)
    return code == 0 || code == EPIPE ? nil : SystemError(.write, "/dev/stdout", code: code)
  }

  /// Whether standard output takes no more, for any reason.
  package static var hasLostOutput: Bool { outputCode.load(ordering: .relaxed) != 0 }

  package static func print(bytes: [UInt8]) { write(bytes, to: STDOUT_FILENO) }

  package static func print(_ line: String) {
    write(line + "\n", to: STDOUT_FILENO)
  }

  /// Writes one line on standard error, after the program's name.
  package static func warn(_ message: String) {
    write(
      (isatty(STDERR_FILENO) != 0 ? eraseLine : "")
        + "salon: \(message.withoutControlCharacters)\n", to: STDERR_FILENO)
  }

  /// Reports what did not happen, and then why. `outcome` is a whole sentence.
  package static func warn(_ outcome: String, because error: any Error) {
    warn("\(outcome) \(explain(error))")
  }

  /// Writes over the terminal's last line. An empty text clears it.
  package static func status(_ text: String) {
    write(eraseLine + text, to: STDERR_FILENO)
  }

  private static let outputCode: Atomic<Int32> = Atomic(0)
  private static let eraseLine: String = "\r\u{1B}[K"

  private static func write(_ text: String, to descriptor: Int32) {
    write(Array(text.utf8), to: descriptor)
  }

  private static func write(_ bytes: [UInt8], to descriptor: Int32) {
    var rest: ArraySlice<UInt8> = bytes[...]
    while !rest.isEmpty {
      let written: Int = rest.withUnsafeBytes { Glibc.write(descriptor, $0.baseAddress, $0.count) }
      if written < 0, errno != EINTR {
        // A failure of standard error leaves nowhere to report to.
        if descriptor == STDOUT_FILENO { outputCode.store(errno, ordering: .relaxed) }
        return
      }
      rest = rest.dropFirst(max(written, 0))
    }
  }
}
