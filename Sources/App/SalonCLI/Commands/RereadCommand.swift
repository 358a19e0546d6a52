import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Posix

enum RereadCommand: Command {
  static let name: String = "reread"
  static let usage: String = "[--labels]"
  static let summary: String = tr("Read the facts of the pictures that an earlier Salon added")
  static let flags: [Flag] = [.labels]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.isEmpty else { throw UsageError.wrongForm(Self.self) }
    try await library.open()
    let outcome = try await interruptible { try await library.rereader.run() }
    for failure in outcome.failures { Console.warn(explain(failure)) }
    Console.print(tr(outcome.readCount, "Read {n} file", "Read {n} files"))
    if arguments.has(.labels) {
      let count = try await library.writer.run { transaction in
        let edits = try transaction.labelEdits(for: nil)
        try transaction.apply(.sequence(edits))
        return edits.count
      }
      Console.print(
        tr(
          count, "Took the titles and tags in the files of {n} picture",
          "Took the titles and tags in the files of {n} pictures"))
    } else if case let count = try await library.read({ try $0.labelEdits(for: nil).count }),
      count > 0
    {
      Console.print(sentences(labelOffer(count), tr("--labels takes them over.")))
    }
    return outcome.failures.isEmpty
  }
}
