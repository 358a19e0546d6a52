import Boards
import GalleryModel
import GalleryStore
import Importing
import Posix
import Scheduling

/// Runs one import of another application's library: it surveys the source, makes the galleries and fills them.
/// An import that is interrupted stays `running` in the library, and a later job goes on with it.
@MainActor
package final class ForeignImportJob {
  package enum Progress: Equatable, Sendable {
    /// With the number of items so far.
    case reading(Int)
    case adding(done: Int, total: Int)
  }

  /// Is given the names of the folders that have a password. Without it they are left out.
  package var agreesToLocked: (@MainActor ([String]) async -> Bool)?
  package var didProgress: @MainActor (Progress) -> Void = { _ in }
  /// Called once the galleries are there.
  package var didBegin: @MainActor () -> Void = {}

  private let id: ForeignImport.ID
  private let importer: Importer
  private let writer: LibraryWriter
  private let reader: LibraryReader
  private var begun: ForeignReport = ForeignReport()
  private var filling: ForeignFilling?

  package init(
    _ id: ForeignImport.ID, importer: Importer, writer: LibraryWriter, reader: LibraryReader
  ) {
    self.id = id
    self.importer = importer
    self.writer = writer
    self.reader = reader
  }

  /// What has been done so far.
  package var report: ForeignReport {
    var report = begun
    report.addedCount = filling?.addedCount ?? 0
    report.knownCount = filling?.knownCount ?? 0
    report.omissions += filling?.omissions ?? []
    return report
  }

  /// Returns whether it came to the end, and was not stopped by an undo or by another process. A source that
  /// cannot be read ends the import, and is thrown as an `ImportFailure`.
  package func run() async throws -> Bool {
    let turn = try await waitForTurn()
    defer { withExtendedLifetime(turn) {} }
    let current = try await writer.run { [id] in try $0.foreignImportEdits.current(id) }
    guard let run = current else {
      try await end()
      return false
    }
    didProgress(.reading(0))
    let (source, survey) = try await survey(FilePath(bytes: run.path))
    let loader = ForeignLoader(of: source, importer: importer)
    var failure: (any Error)?
    do { try await fill(from: survey, for: run, with: loader) } catch { failure = error }
    await loader.cleanUp()
    if let failure, !(failure is ForeignFilling.Stopped || failure is ZipError) { throw failure }
    try await end()
    if let failure = failure as? ZipError {
      throw ImportFailure(label: source.path.description, error: failure)
    }
    return failure == nil
  }

  /// Keeps what has been added, and sees to it that no later job goes on.
  package func end() async throws {
    try await writer.run { [id, report] library in
      if report.isBoard, let root = report.root, try library.foreignImportEdits.current(id) != nil {
        try library.apply(.arrange(BoardContent(of: root, in: library).readingOrder, in: root))
      }
      try library.foreignImportEdits.end(id)
    }
  }

  /// One such import runs in a library at a time, so that two never add the same item.
  private func waitForTurn() async throws -> File {
    let lock = try await BlockingQueue.files.run { [location = writer.location] _ in
      try location.makeDirectory(location.staging)
      return try File(reading: location.staging)
    }
    while try !lock.lock(isExclusive: true) { try await Task.sleep(for: .milliseconds(500)) }
    return lock
  }

  private func survey(_ path: FilePath) async throws -> (ForeignSource, Survey) {
    do {
      return try await BlockingQueue.files.run { cancellation in
        guard FileSystem.exists(path) else { throw SourceFileError.missing }
        guard let source = ForeignSource(at: path) else { throw ForeignError.notALibrary }
        let survey = try source.survey(cancellation: cancellation) { count in
          Task { @MainActor in if self.begun.root == nil { self.didProgress(.reading(count)) } }
        }
        return (source, survey)
      }
    } catch  where !(error is CancellationError) {
      try await end()
      throw ImportFailure(label: path.description, error: error)
    }
  }

  private func fill(from survey: Survey, for run: ForeignImport, with loader: ForeignLoader)
    async throws
  {
    let locked = survey.lockedFolders.map { survey.folders[$0].name }
    let isAnswered = run.root != nil || locked.isEmpty
    let takesLocked =
      isAnswered ? run.takesLocked && agreesToLocked != nil : await agreesToLocked?(locked) == true
    let count = try await BlockingQueue.files.run { _ in try survey.queue(takingLocked: takesLocked)
    }
    let earlierRoot = try await reader.run {
      try ForeignGalleries.earlierRoot(of: survey, for: run, in: $0)
    }
    try Task.checkCancellation()
    let made = try await writer.run {
      try ForeignGalleries(survey: survey, library: $0).make(
        for: run, earlierRoot: earlierRoot, takesLocked: takesLocked)
    }
    guard let made else { throw ForeignFilling.Stopped() }
    begun = ForeignReport(
      root: made.run.root, isBoard: survey.isBoard, omissions: survey.omissions + made.omissions)
    let filling = ForeignFilling(survey, into: made, loader: loader, writer: writer, reader: reader)
    self.filling = filling
    didBegin()
    try await filling.fill(count: count) { didProgress(.adding(done: $0, total: count)) }
  }
}
