import Exchange
import GalleryModel
import GalleryStore
import Importing
import Localization
import Messages
import Observation
import Posix
import Texts

/// Runs the windows' imports of other applications' libraries, one after another.
@MainActor @Observable
package final class ForeignImports {
  /// Asks whether the folders that have a password may be imported.
  package struct Question {
    package let folders: [String]
    /// Nil cancels the import.
    package let answer: @MainActor (Bool?) -> Void
  }

  /// Shows the gallery that an import has begun to fill, and then turns it into a board if its source was one. A
  /// board that opened sooner would show only its first pictures.
  typealias Opening = @MainActor (GalleryID, _ asBoard: Bool) -> Void

  /// Nil unless an import is running. The total is zero while its source is being read.
  package private(set) var progress: JobProgress?
  package let questions: Inbox<Question> = Inbox()

  private let importer: Importer
  private let writer: LibraryWriter
  private let editor: LibraryEditor
  private let reader: LibraryReader
  private let galleries: GalleryIndex
  private let health: LibraryHealth
  private let notices: Inbox<Notice>
  @ObservationIgnored private var queue: Task<Void, Never>?
  @ObservationIgnored private var running: Task<Bool, any Error>?
  @ObservationIgnored private var isStopped: Bool = false

  init(
    importer: Importer, writer: LibraryWriter, editor: LibraryEditor, reader: LibraryReader,
    galleries: GalleryIndex,
    health: LibraryHealth, notices: Inbox<Notice>
  ) {
    self.importer = importer
    self.writer = writer
    self.editor = editor
    self.reader = reader
    self.galleries = galleries
    self.health = health
    self.notices = notices
  }

  /// Keeps what has been imported so far.
  package func cancel() { running?.cancel() }

  func start(_ source: ForeignSource, open: @escaping Opening) async throws {
    let begun = try await writer.run {
      try $0.foreignImportEdits.begin(FileSystem.realPath(of: source.path), name: nil)
    }
    enqueue(begun, open: open)
  }

  /// Goes on with the imports that a quit or a crash has interrupted.
  func resume() {
    reader.read {
      try $0.foreignImports.running()
    } then: { [weak self] in
      for interrupted in $0 ?? [] { self?.enqueue(interrupted) { _, _ in } }
    }
  }

  /// Saves what has loaded. The rest goes on at the next start.
  func stop() async {
    isStopped = true
    cancel()
    await waitUntilDone()
  }

  func waitUntilDone() async { await queue?.value }

  private func enqueue(_ begun: ForeignImport, open: @escaping Opening) {
    queue = Task { [previous = queue] in
      await previous?.value
      if !isStopped { await run(begun, open: open) }
    }
  }

  private func run(_ begun: ForeignImport, open: @escaping Opening) async {
    let job = ForeignImportJob(begun.id, importer: importer, writer: writer, reader: reader)
    let step = Effect(inverse: .undoImport(begun.id))
    job.agreesToLocked = ask
    job.didProgress = { [self] in if running != nil { progress = JobProgress($0) } }
    job.didBegin = { [unowned job, self] in
      editor.perform(LibraryWriter.Options(), { _ in step }, then: reportFailure)
      if let root = job.report.root { open(root, false) }
    }
    let task = Task { try await job.run() }
    running = task
    let result = await task.result
    running = nil
    progress = nil
    if job.report.isBoard, let root = job.report.root { open(root, true) }
    switch result {
    case .success(let isFinished): if isFinished { report(job.report, undoneBy: step) }
    case .failure where isStopped: break
    case .failure(is CancellationError):
      do { try await job.end() } catch { reportFailure(Result<Void, any Error>.failure(error)) }
      report(job.report, undoneBy: step, saying: tr("The import was cancelled."))
    case .failure(let error as ImportFailure) where job.report.root == nil:
      notices.post(Notice(notImported: error))
    case .failure(let error):
      health.report(tr("The import has stopped."), because: error)
      report(job.report, undoneBy: step)
    }
  }

  private func ask(about folders: [String]) async -> Bool {
    let (answers, continuation) = AsyncStream<Bool>.makeStream()
    questions.post(
      Question(folders: folders) { [weak self] answer in
        if let answer { continuation.yield(answer) } else { self?.cancel() }
      })
    for await answer in answers { return answer }
    return false
  }

  private func report(_ report: ForeignReport, undoneBy step: Effect, saying outcome: String? = nil)
  {
    guard let name = report.root.flatMap({ galleries[$0] })?.displayName.shortened(to: 40) else {
      if let outcome { notices.post(Notice(outcome)) }
      return
    }
    let undo = Notice.Action(label: tr("Undo")) { [self] in editor.undo(step, then: reportFailure) }
    let notice = Notice(
      sentences(outcome, report.summary(named: name)),
      problems: report.omissions.map(\.explanation),
      action: report.omissions.isEmpty && report.addedCount > 0 ? undo : nil, waitsToBeSeen: true)
    notices.post(notice)
  }

  private func reportFailure<Value>(_ result: Result<Value, any Error>) {
    if case .failure(let error) = result {
      health.report(tr("The change was not saved."), because: error)
    }
  }
}

extension JobProgress {
  fileprivate init(_ progress: ForeignImportJob.Progress) {
    switch progress {
    case .reading(let count): self.init(done: count, total: 0)
    case .adding(let done, let total): self.init(done: done, total: total)
    }
  }
}
