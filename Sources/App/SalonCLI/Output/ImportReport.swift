import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix

/// What a command's import came to.
struct ImportReport: Sendable {
  var added: [PictureID] = []
  var hasFailures: Bool = false

  /// Runs an import to its end, with its progress on the terminal and a line on standard error for
  /// each failure, warning and duplicate.
  @MainActor
  static func run<Target: ImportTarget>(
    _ jobs: [ImportJob<Target.Key>], into target: Target, in library: CommandLibrary,
    describeDuplicate: @escaping (_ label: String, Duplicate) -> String
  ) async throws -> ImportReport {
    var report = ImportReport()
    var doneCount = 0
    try await interruptible {
      try await ImportScheduler.run(
        jobs, into: target, writer: library.writer, loader: library.importer
      ) { results in
        for result in results { report.note(result, describeDuplicate: describeDuplicate) }
        doneCount += results.count
        ProgressLine.show(doneCount, of: jobs.count)
      }
    }
    return report
  }

  /// Fills placeholders, as the window would.
  @MainActor
  static func fill(_ pending: [PendingImport], in library: CommandLibrary) async throws
    -> ImportReport
  {
    let placeholders = Placeholders(offersRetry: false)
    return try await run(pending.map(ImportJob.init), into: placeholders, in: library) { label, _ in
      tr("\(label): The gallery has this picture twice, and it is added once.")
    }
  }

  private mutating func note(
    _ result: ImportResult<some Hashable>, describeDuplicate: (String, Duplicate) -> String
  ) {
    switch result.outcome {
    case .added(let id):
      added.append(id)
      for warning in result.warnings { Console.warn(explain(warning)) }
    case .duplicate(let duplicate): Console.warn(describeDuplicate(result.plan.label, duplicate))
    default:
      guard let failure = result.failure else { return }
      hasFailures = true
      Console.warn(explainWithAdvice(failure))
    }
  }
}
