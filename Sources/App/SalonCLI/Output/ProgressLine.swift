import Glibc
import Localization
import Posix

/// One line on standard error that is written over, if that is a terminal. In a pipe there is none.
enum ProgressLine {
  @Sendable
  static func show(_ done: Int, of total: Int) {
    show(done, of: total, doing: nil)
  }

  static func show(_ done: Int, of total: Int, doing activity: String?) {
    let count = tr("\(grouped(done)) of \(grouped(total))")
    show(done < total ? [activity, count].compactMap { $0 }.joined(separator: ": ") : "")
  }

  /// An empty text clears the line.
  static func show(_ text: String) {
    if isatty(STDERR_FILENO) != 0 { Console.status(text) }
  }
}
