import GalleryStore
import Localization
import Messages
import Posix
import Scheduling

enum BackupCommand: Command {
  static let name: String = "backup"
  static let usage: String = "FOLDER [--verify] [--force]"
  static let summary: String = tr(
    "Copy the whole library to a folder, or bring that copy up to date")
  static let flags: [Flag] = [.verify, .force]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.count == 1, !arguments.words[0].isEmpty else {
      throw UsageError.wrongForm(Self.self)
    }
    let (location, folder) = (library.location, try Arguments.path(arguments.words[0]))
    guard try location.holdsLibrary() else { throw CommandError.noLibrary(location.root) }
    try await library.open()
    let options = LibraryCopy.Options(
      overrides: arguments.has(.force), verifiesAll: arguments.has(.verify))
    let report = try await interruptible {
      do {
        return try await BlockingQueue.files.run {
          try LibraryCopy.make(
            of: location, in: folder, options: options, cancellation: $0,
            progress: ProgressLine.show)
        }
      } catch {
        throw CommandError.noBackup(cause: error)
      }
    }
    Console.print(
      sentences(report.summary, arguments.has(.verify) ? tr("All were verified.") : nil))
    for line in report.problems + report.remarks { Console.warn(line) }
    return report.problems.isEmpty
  }
}
