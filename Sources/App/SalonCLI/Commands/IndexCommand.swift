import Analysis
import GLibBridge
import Localization
import Messages
import Posix
import Scheduling

enum IndexCommand: Command {
  static let name: String = "index"
  static let usage: String = "[--model DIR] [--download | --remove-model]"
  static let summary: String = tr("Analyse the pictures that the search index lacks")
  static let flags: [Flag] = [.download, .removeModel]

  static func run(_ arguments: Arguments, in library: CommandLibrary) async throws -> Bool {
    guard arguments.words.isEmpty else { throw UsageError.wrongForm(Self.self) }
    try arguments.requireAtMostOne(of: .download, .removeModel)
    let location = library.analysis.models.setup.location
    if arguments.has(.removeModel) {
      try await BlockingQueue.files.run { _ in try location.remove() }
      return true
    }
    if arguments.has(.download) { try await download(for: library.analysis) }

    try await library.open()
    let indexer = library.makeIndexer()
    let outcome = try await interruptible {
      try await indexer.run { ProgressLine.show($0.done, of: $0.total, doing: $0.stage.activity) }
    }
    let failures =
      outcome.failures.values.sorted { $0.label < $1.label }
      + [outcome.modelFailure].compactMap { $0 }
    for failure in failures {
      Console.warn(explain(failure))
    }
    Console.print(tr(outcome.analysed.count, "Analysed {n} picture", "Analysed {n} pictures"))
    return failures.isEmpty
  }

  @MainActor
  private static func download(for analysis: Analysis) async throws {
    let download = ModelDownload()
    let size = Readable.size(bytes: download.byteCount)
    Console.print(
      tr("Fetching \(ModelRelease.title) (\(size), \(ModelRelease.licence)) from \(download.host)"))
    try await interruptible {
      do {
        try await analysis.fetchModel(by: download) {
          ProgressLine.show(
            $0 / 1_000_000, of: download.byteCount / 1_000_000, doing: tr("Megabytes"))
        }
      } catch {
        throw CommandError.noDownload(cause: error)
      }
    }
  }
}
