import DragDrop
import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix

/// Fills the placeholders. The library's `loading` rows are the truth: whatever makes one appear
/// (a drop, a redo, a retry, a restart) starts its job, and whatever removes one cancels it.
@MainActor
package final class ImportCoordinator {
  /// A struct, because the runtime copies so large a tuple slowly, and does so for every picture.
  private struct Finished {
    let id: PictureID
    let plan: ImportPlan
    let outcome: LoadOutcome
    let failure: ImportFailure?
  }

  /// Fewer pictures than this are told by their placeholders alone.
  private static let longImport: Int = 6
  /// A commit is due at so many. Far more would hold up the user's own edits, and a frame.
  private static let largestBatch: Int = 64

  package let progressDidChange: ChangeSignal = ChangeSignal()

  /// Why the pictures that are loading stand still, if they do.
  package private(set) var pauseCause: String?

  unowned let session: LibrarySession
  let importer: Importer
  /// The drops that are still being read, by their one placeholder.
  var intakes: [SlotID: Intake] = [:]
  var lastUnsavedID: Int64 = 0

  let runner: ImportRunner<PictureID>
  private var batches: [PictureID: ImportBatch] = [:]
  private var finished: [Finished] = []
  private var isSettling: Bool = false
  private var onScreen: Set<PictureID> = []
  private var batchTimer: Task<Void, any Error>?
  /// How long a finished picture that nobody is looking at waits for others.
  var batchDelay: Duration = .milliseconds(300)
  private var isSuspended: Bool = false
  private var counts: (done: Int, total: Int) = (0, 0)

  init(session: LibrarySession, importer: Importer) {
    self.session = session
    self.importer = importer
    runner = ImportRunner(importer: importer)
    runner.didProgress = { [weak session] id, fraction in
      for contents in session?.openContents ?? [] {
        contents.slots.placeholder(id.slot)?.progress = fraction
      }
    }
    runner.didFinish = { [weak self] in self?.finish($0, plan: $1, result: $2) }
  }

  /// Nil unless a long import is running.
  package var progress: (done: Int, total: Int)? { counts.total >= Self.longImport ? counts : nil }

  package var isBusy: Bool { !batches.isEmpty || !intakes.isEmpty }

  /// Lets the placeholders that are on screen load first.
  package func prefer(_ ids: [PictureID]) {
    onScreen = Set(ids)
    runner.prefer(ids)
  }

  package func cancel(_ slot: SlotID) {
    if let id = slot.picture { withdraw([id]) } else { intakes.removeValue(forKey: slot)?.cancel() }
  }

  /// Keeps the pictures that have arrived.
  package func cancelAll() {
    for slot in intakes.keys { cancel(slot) }
    withdraw(batches.keys.filter(runner.isLoading))
  }

  package func retry(_ ids: [PictureID]) {
    session.write { library, _ in try library.retry(ids) }
  }

  /// Starts and cancels jobs after a write that `touched` these pictures, or any if it is nil.
  func follow(touched: [PictureID]?, loading: [LoadingPicture]) {
    let live: Set<PictureID> = Set(loading.map(\.id))
    for id in touched ?? Array(batches.keys) where !live.contains(id) && runner.isLoading(id) {
      runner.cancel(id)
      close(id).map(report)
    }
    resume(loading)
  }

  /// Takes up the imports that a quit or a crash interrupted.
  func restart(_ loading: [LoadingPicture]) {
    (isSuspended, pauseCause) = (false, nil)
    resume(loading)
  }

  private func resume(_ loading: [LoadingPicture]) {
    let new: [LoadingPicture] = loading.filter { batches[$0.id] == nil }
    guard !new.isEmpty, !isSuspended, pauseCause == nil else { return }
    let batch = ImportBatch()
    (batch.total, batch.remaining) = (new.count, new.count)
    for picture in new { batches[picture.id] = batch }
    counts.total += new.count
    runner.start(new.map { ($0.id, $0.plan) })
    progressDidChange.send()
  }

  /// Adds what was learnt from a drop's folders to the message about its pictures.
  func note(_ expansion: FolderExpansion, in first: PictureID?) {
    let batch: ImportBatch = first.flatMap { batches[$0] } ?? ImportBatch()
    batch.failures += expansion.failures
    batch.passedOver = expansion.passedOver
    batch.hadFolders = !expansion.folders.isEmpty
    if batch.remaining == 0 { report(batch) }
  }

  /// Stops loading, and returns once every drop's places have been handed to the library.
  func suspend() async {
    isSuspended = true
    stopJobs()
    for intake in intakes.values { await intake.finish() }
    settle()
  }

  /// Follows every write that worked, which shows that the library's disk may be well again.
  func unpause() {
    guard pauseCause.take() != nil else { return }
    session.library.submit { library, _ in
      try library.plans().map(LoadingPicture.init)
    } then: { [self, session] result in
      do { resume(try result.get()) } catch { session.details.didFail(error) }
    }
  }

  private func stopJobs() {
    for id in batches.keys { runner.cancel(id) }
    (batches, counts) = ([:], (0, 0))
    progressDidChange.send()
  }

  private func withdraw(_ ids: [PictureID]) {
    guard !ids.isEmpty else { return }
    // Not shown ahead, because one that is being committed at this moment stays.
    session.write { library, _ in
      try library.withdraw(ids)
    }
  }

  private func finish(_ id: PictureID, plan: ImportPlan, result: Result<StagedPicture, any Error>) {
    var failure: ImportFailure?
    if case .failure(let error) = result {
      // Refusing it would delete what may be the only copy of a pasted picture.
      if (error as? SystemError)?.isDiskFull == true { return pause(because: error) }
      failure = ImportFailure(label: plan.label, error: error)
    }
    finished.append(
      Finished(id: id, plan: plan, outcome: plan.outcome(of: result), failure: failure))
    settleSoon()
  }

  /// At once if anyone is looking, or nothing else will come. Otherwise pictures share their syncs.
  private func settleSoon() {
    guard !isSettling, !finished.isEmpty else { return }
    if finished.count >= batches.count || finished.count >= Self.largestBatch
      || finished.contains(where: { onScreen.contains($0.id) })
    {
      return settle()
    }
    guard batchTimer == nil else { return }
    batchTimer = Task { [weak self, batchDelay] in
      try await Task.sleep(for: batchDelay)
      try Task.checkCancellation()
      self?.settle()
    }
  }

  /// Commits all that have finished.
  private func settle() {
    batchTimer.take()?.cancel()
    let group: [Finished] = finished
    finished = []
    isSettling = !group.isEmpty
    guard isSettling else { return }
    session.library.submit { [importer] library, _ in
      let duplicates: [PictureID: Duplicate]
      do {
        duplicates = try library.settle(group.map { ($0.id, $0.outcome) })
      } catch {
        for case .loaded(let staged) in group.map(\.outcome) {
          FileSystem.removeOrWarn(staged.file)
        }
        throw error
      }
      for item in group { importer.release(item.plan, after: item.outcome) }
      let pictures: [Picture] = try library.pictures(
        group.map(\.id) + duplicates.values.map(\.kept))
      return (duplicates, pictures, try library.galleries())
    } then: { [self, session] result in
      do {
        let (duplicates, pictures, galleries): ([PictureID: Duplicate], [Picture], [Gallery]) =
          try result.get()
        var ended: [ImportBatch] = []
        ChangeSignal.coalescing {
          ended = show(group, duplicates: duplicates, pictures: pictures)
          session.update(galleries: galleries)
        }
        for batch in ended { report(batch) }
        session.backUp()
      } catch {
        pause(because: error)
      }
      isSettling = false
      settleSoon()
    }
  }

  /// Returns the batches that are over.
  private func show(_ group: [Finished], duplicates: [PictureID: Duplicate], pictures: [Picture])
    -> [ImportBatch]
  {
    session.details.update(pictures)
    let saved: [PictureID: Picture] = Dictionary(pictures.map { ($0.id, $0) }) { first, _ in first }
    let shown: [GalleryContents] = session.openContents
    return group.compactMap { item in
      let batch: ImportBatch? = batches[item.id]
      if let failure = item.failure {
        batch?.failures.append(failure)
      } else if let duplicate = duplicates[item.id], let kept = saved[duplicate.kept] {
        batch?.repeats.append(
          ImportBatch.Repeat(kept: kept, place: duplicate.dropped, title: item.plan.title))
        if duplicate.dropped != item.id { session.removeFromScreen([duplicate.dropped]) }
      } else {
        batch?.added += 1
      }
      for contents in shown {
        if let picture = saved[item.id], picture.state != .loading {
          contents.commit(picture)
        } else {
          contents.slots.placeholder(item.id.slot)?.deletePlaceholder()
        }
      }
      return close(item.id)
    }
  }

  /// The rows are still loading, and go on after the next write that works, or at the next start.
  private func pause(because error: any Error) {
    let isNews: Bool = pauseCause == nil
    pauseCause = "\(error)"
    stopJobs()
    settleSoon()
    if isNews { session.report(tr("Adding pictures has stopped"), because: error) }
  }

  /// Returns the picture's batch, if that is over now.
  private func close(_ id: PictureID) -> ImportBatch? {
    guard let batch = batches.removeValue(forKey: id) else { return nil }
    batch.remaining -= 1
    counts = batches.isEmpty ? (0, 0) : (counts.done + 1, counts.total)
    progressDidChange.send()
    return batch.remaining == 0 ? batch : nil
  }

  private func report(_ batch: ImportBatch) {
    if let first = batch.repeats.first, batch.added == 0 {
      session.reveal(first.kept.gallery, batch.repeats.map(\.kept.id))
    }
    if let notice = batch.summary(addAnyway: { [weak self] in self?.addAnyway(batch.repeats) }) {
      session.notify(notice)
    }
  }

  private func addAnyway(_ repeats: [ImportBatch.Repeat]) {
    session.perform { library in
      let edits: [Edit] = try repeats.compactMap { item in
        guard let original = item.kept.original else { return nil }
        var plan = ImportPlan(
          candidates: [.file(library.location.path(of: original).uri)], caption: item.title,
          source: item.kept.source, page: item.kept.page)
        plan.allowsDuplicate = true
        return .add([try plan.arrival()], to: item.kept.gallery, before: item.place)
      }
      return try library.apply(.sequence(edits))
    }
  }
}
