import Exchange
import GalleryModel
import Localization
import Messages
import Posix

extension CommandLibrary {
  /// Runs an import of another application's library to its end, with its progress on the terminal and a line on
  /// standard error for each thing that is left out. Folders with a password always are.
  func finish(_ run: ForeignImport) async throws -> ForeignReport {
    let job = makeJob(for: run.id)
    job.didProgress = { progress in
      switch progress {
      case .reading(let count): ProgressLine.show(tr("Reading: \(grouped(count))"))
      case .adding(let done, let total): ProgressLine.show(done, of: total)
      }
    }
    defer {
      ProgressLine.show("")
      for omission in job.report.omissions { Console.warn(omission.explanation) }
    }
    guard try await interruptible(job.run) else { throw CommandError.importStopped }
    return job.report
  }
}
