import GalleryModel
import GalleryStore
import Imaging
import Importing
import Localization
import Observation

/// Fills the placeholders. The library's `loading` rows are the truth: whatever makes one appear (a
/// drop, a redo, a retry, a restart, another process) starts its job, and whatever hides one cancels it.
@MainActor @Observable
package final class ImportMonitor: ChangeSubscriber {
  /// The pictures that appeared together, and get one message.
  private final class Batch {
    var remaining: Int = 0
    var summary: ImportSummary = ImportSummary()
    weak var reporter: ImportReporter?
  }

  /// An import of fewer pictures than this shows only its placeholders, and no overall progress.
  private static let longImport: Int = 6
  /// Decoding more saved plans than this would hold the main thread up for over a frame.
  private static let mostPlansAtOnce: Int = 500

  /// Whether any picture is loading.
  package private(set) var isLoading: Bool = false
  /// Why loading is paused, as a sentence. Nil while it is not.
  package private(set) var pauseCause: String?
  /// The summaries of batches that no open window asked for.
  let unclaimedSummaries: Inbox<ImportSummary> = Inbox()

  private let writer: LibraryWriter
  private let reader: LibraryReader
  private let loader: any PictureLoader
  private let batchDelay: Duration
  private let contents: ContentsCache
  private let health: LibraryHealth
  @ObservationIgnored private(set) lazy var scheduler: ImportScheduler<Placeholders> =
    ImportScheduler(
      target: Placeholders(offersRetry: true), writer: writer, loader: loader,
      batchDelay: batchDelay
    ) { [weak self] in self?.handle($0) }

  private var counts: JobProgress = JobProgress(done: 0, total: 0)
  @ObservationIgnored private var batches: [PictureID: Batch] = [:]
  /// Rows that were still, or again, loading while their jobs were being saved.
  @ObservationIgnored private var wantedAgain: [PictureID: PendingImport] = [:]
  @ObservationIgnored private var lastSequence: Int64?
  @ObservationIgnored private var isStopped: Bool = false

  init(
    writer: LibraryWriter, reader: LibraryReader, loader: any PictureLoader, batchDelay: Duration,
    contents: ContentsCache, health: LibraryHealth
  ) {
    self.writer = writer
    self.reader = reader
    self.loader = loader
    self.batchDelay = batchDelay
    self.contents = contents
    self.health = health
  }

  /// Nil unless a long import is running.
  package var progress: JobProgress? { counts.total >= Self.longImport ? counts : nil }

  var loadingIDs: [PictureID] { Array(batches.keys) }

  /// Lets the placeholders that are on screen load first.
  func prefer(_ ids: [PictureID]) {
    scheduler.prefer(ids)
  }

  /// What a loading picture's file has as a preview. Its placeholders take the picture's shape too.
  package func embeddedPreview(of id: PictureID) async -> Decoded? {
    guard let plan = scheduler.plan(of: id), let preview = await loader.embeddedPreview(of: plan)
    else { return nil }
    for list in contents.open {
      list.slots.reshapePlaceholder(id.slot, aspectRatio: preview.facts.aspectRatio)
    }
    return preview
  }

  /// Sends the message about a drop's pictures to the window that took the drop, with what its
  /// folders held. `first` is nil if it had no pictures.
  func claim(
    batchOf first: PictureID?, for reporter: ImportReporter, adding expansion: FolderExpansion
  ) {
    let batch = first.flatMap { batches[$0] } ?? Batch()
    batch.reporter = reporter
    batch.summary.add(expansion)
    if batch.remaining == 0 { report(batch) }
  }

  /// Goes on after a pause, since the library may be writable again.
  func resume() {
    guard pauseCause != nil else { return }
    pauseCause = nil
    reader.read({ try $0.imports.pending() }, then: { [weak self] in self?.start($0 ?? []) })
  }

  /// Saves what has loaded. The rest goes on at the next start.
  func stop() async {
    isStopped = true
    await scheduler.stop()
    forgetBatches()
  }

  package func apply(_ changes: ChangeSet) {
    let pending = Set(changes.pendingImports.map(\.id))
    for id in changes.pictures?.ids ?? Set(batches.keys) where !pending.contains(id) {
      wantedAgain[id] = nil
      guard !scheduler.isSaving(id) else { continue }
      scheduler.cancel(id)
      close(id)
    }
    start(changes.pendingImports)
    // A commit that worked shows that the library may be writable again.
    if changes.sequence != lastSequence { resume() }
    lastSequence = changes.sequence
  }

  private func start(_ pending: [PendingImport]) {
    guard !isStopped, pauseCause == nil else { return }
    for row in pending where scheduler.isSaving(row.id) { wantedAgain[row.id] = row }
    let new = pending.filter { !scheduler.isScheduled($0.id) }
    guard !new.isEmpty else { return }
    let batch = Batch()
    batch.remaining = new.count
    for row in new { batches[row.id] = batch }
    counts.total += new.count
    isLoading = true
    if new.count <= Self.mostPlansAtOnce {
      scheduler.start(new.map(ImportJob.init))
    } else {
      scheduler.start(new.map(\.id)) { new.map(ImportJob.init) }
    }
  }

  private func handle(_ event: ImportScheduler<Placeholders>.Event) {
    switch event {
    case .progressed(let id, let fraction):
      for list in contents.open { list.slots.placeholder(id.slot)?.progress = fraction }
    case .ended(let results):
      let again = results.compactMap { wantedAgain.removeValue(forKey: $0.key) }
      var obstacle: (any Error)?
      for result in results {
        if case .postponed(let error) = result.outcome {
          obstacle = error
        } else {
          batches[result.key]?.summary.add(result)
          close(result.key)
        }
      }
      if let obstacle { pause(because: obstacle) } else { start(again) }
    }
  }

  /// The rows are still loading, and go on after the next commit, a retry or a restart.
  private func pause(because error: any Error) {
    scheduler.cancelAll()
    forgetBatches()
    if pauseCause == nil { health.report(tr("Adding pictures has stopped."), because: error) }
    pauseCause = explain(error)
  }

  private func close(_ id: PictureID) {
    guard let batch = batches.removeValue(forKey: id) else { return }
    batch.remaining -= 1
    if batches.isEmpty { forgetBatches() } else { counts.done += 1 }
    if batch.remaining == 0 { report(batch) }
  }

  private func forgetBatches() {
    batches = [:]
    counts = JobProgress(done: 0, total: 0)
    isLoading = false
  }

  private func report(_ batch: Batch) {
    if let reporter = batch.reporter {
      reporter.report(batch.summary)
    } else {
      unclaimedSummaries.post(batch.summary)
    }
  }
}
