import Glibc
import Localization
import Posix

/// One line on standard error that is written over, if that is a terminal. In a pipe there is none.
enum ProgressLine {
  @Sendable
  static func show(_ done: Int, of total: Int) {
    guard isatty(STDERR_FILENO) != 0 else { return }
    Console.status(done < total ? tr("\(grouped(done)) of \(grouped(total))") : "")
  }
}
