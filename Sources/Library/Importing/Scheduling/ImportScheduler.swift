import Dispatch
import GalleryStore
import Posix

/// Runs every import, for the window and for the commands: it loads plans side by side, saves them
/// in batches that share their syncs, and removes the files that are left over.
@MainActor
package final class ImportScheduler<Target: ImportTarget> {
  package typealias Key = Target.Key

  package enum Event {
    case progressed(Key, fraction: Double)
    /// The results of one commit. Nothing is sent for a job that was cancelled.
    case ended([ImportResult<Key>])
  }

  /// A job that has loaded or failed, and is still to be saved.
  private struct Loaded: Sendable {
    let key: Key
    let plan: ImportPlan
    let result: Result<StagedPicture, any Error>

    var stagedFile: FilePath? {
      if case .success(let staged) = result { staged.file } else { nil }
    }

    func result(with outcome: ImportOutcome) -> ImportResult<Key> {
      var ended = ImportResult(key: key, plan: plan, outcome: outcome)
      if case .added = outcome, case .success(let staged) = result {
        ended.warnings = staged.warnings.map { ImportFailure(label: plan.label, error: $0) }
      }
      return ended
    }
  }

  /// A batch is saved once it has this many jobs. A far larger one would delay the user's own edits.
  private static var largestBatch: Int { 64 }
  /// How long `stop` waits for cancelled loads. One that reads a dead network share may never end.
  private static var stopTimeout: Duration { .seconds(2) }

  private let writer: LibraryWriter
  private let loader: any PictureLoader
  private let batchDelay: Duration
  private let handle: @MainActor (Event) -> Void
  private let cleanUpQueue: DispatchQueue = DispatchQueue(label: "salon.imports.clean-up")
  private lazy var lanes: ImportLanes<Key> = ImportLanes(loader: loader) { [weak self] in
    self?.follow($0)
  }

  private var target: Target
  /// The jobs that are not being saved yet.
  private var unsaved: Set<Key> = []
  /// The unsaved jobs of a target that keeps order, with the next to be saved first.
  private var order: ArraySlice<Key> = []
  /// Loaded jobs that wait for an earlier one, in a target that keeps order.
  private var early: [Key: Loaded] = [:]
  /// The next batch.
  private var ready: [Loaded] = []
  /// Whether any job of the next batch was on screen when it finished.
  private var isNextBatchOnScreen: Bool = false
  private var saving: Set<Key> = []
  private var onScreen: Set<Key> = []
  /// The unsaved jobs whose plans are still being made.
  private var awaitingPlans: Set<Key> = []
  private var batchTimer: Task<Void, any Error>?
  private var idleWaiter: Task<Void, any Error>?

  /// `batchDelay` is how long a loaded picture that nobody is looking at waits for others.
  package init(
    target: Target, writer: LibraryWriter, loader: any PictureLoader, batchDelay: Duration,
    handle: @escaping @MainActor (Event) -> Void
  ) {
    self.target = target
    self.writer = writer
    self.loader = loader
    self.batchDelay = batchDelay
    self.handle = handle
  }

  /// How many jobs have loaded or failed, and wait for the next commit.
  var nextBatchCount: Int { ready.count }

  package func isSaving(_ key: Key) -> Bool { saving.contains(key) }

  /// Whether the job has been started, and has neither ended nor been cancelled.
  package func isScheduled(_ key: Key) -> Bool { unsaved.contains(key) || saving.contains(key) }

  /// Nil unless the job is loading or waits for its turn.
  package func plan(of key: Key) -> ImportPlan? { lanes.plan(of: key) }

  /// The jobs load in their order, ahead of those that were already waiting.
  package func start(_ jobs: [ImportJob<Key>]) {
    let new = jobs.filter { unsaved.insert($0.key).inserted }
    if Target.keepsOrder { order += new.map(\.key) }
    lanes.start(new)
  }

  /// Starts jobs that take too long to make on the main thread. `makeJobs` gives one for each key.
  package func start(_ keys: [Key], makeJobs: @escaping @Sendable () -> [ImportJob<Key>]) {
    let new = keys.filter { unsaved.insert($0).inserted }
    if Target.keepsOrder { order += new }
    awaitingPlans.formUnion(new)
    Task {
      let jobs = await Task.detached(operation: makeJobs).value
      lanes.start(jobs.filter { awaitingPlans.remove($0.key) != nil })
      lanes.prefer(Array(onScreen))
    }
  }

  /// Lets the jobs whose cells are on screen load first, and be saved at once.
  package func prefer(_ keys: [Key]) {
    onScreen = Set(keys)
    lanes.prefer(keys)
  }

  /// Cancels a job and removes its staged file, unless it is already being saved.
  package func cancel(_ key: Key) {
    guard unsaved.remove(key) != nil else { return }
    awaitingPlans.remove(key)
    lanes.cancel(key)
    let index = ready.firstIndex { $0.key == key }
    let loaded = index.map { ready.remove(at: $0) } ?? early.removeValue(forKey: key)
    if let file = loaded?.stagedFile { remove([file]) }
  }

  /// Cancels every job that is not being saved.
  package func cancelAll() {
    lanes.cancelAll()
    remove((ready + early.values).compactMap(\.stagedFile))
    unsaved = []
    awaitingPlans = []
    order = []
    early = [:]
    ready = []
  }

  /// Saves what has loaded, cancels the rest, and returns once no staged file is left.
  package func stop() async {
    let loaded = ready
    ready = []
    cancelAll()
    ready = loaded
    saveSoon()
    while !saving.isEmpty { await cleanUpAfterWrites() }
    if !lanes.isDrained {
      // The `drained` event cancels the sleep.
      let wait = Task { try await Task.sleep(for: Self.stopTimeout) }
      idleWaiter = wait
      _ = await wait.result
    }
    await cleanUpAfterWrites()
  }

  // MARK: Loading

  private func follow(_ event: ImportLanes<Key>.Event) {
    switch event {
    case .progressed(let key, let fraction): handle(.progressed(key, fraction: fraction))
    case .finished(let key, let plan, let result):
      enqueue(Loaded(key: key, plan: plan, result: result))
    case .abandoned(let staged): remove([staged.file])
    case .drained: idleWaiter?.cancel()
    }
  }

  private func enqueue(_ loaded: Loaded) {
    if onScreen.contains(loaded.key) { isNextBatchOnScreen = true }
    if Target.keepsOrder {
      early[loaded.key] = loaded
      while let next = order.first, early[next] != nil || !unsaved.contains(next) {
        order.removeFirst()
        if let due = early.removeValue(forKey: next) { ready.append(due) }
      }
    } else {
      ready.append(loaded)
    }
    saveSoon()
  }

  // MARK: Saving

  /// Saves at once if anyone is looking or nothing else will come, and otherwise after `batchDelay`.
  private func saveSoon() {
    guard saving.isEmpty, !ready.isEmpty else { return }
    let isFull = ready.count >= min(unsaved.count, Self.largestBatch)
    if isFull || batchDelay == .zero || isNextBatchOnScreen { return saveBatch() }
    guard batchTimer == nil else { return }
    batchTimer = Task { [weak self, batchDelay] in
      try await Task.sleep(for: batchDelay)
      try Task.checkCancellation()
      self?.saveBatch()
    }
  }

  private func saveBatch() {
    batchTimer.take()?.cancel()
    isNextBatchOnScreen = false
    guard !ready.isEmpty else { return }
    let batch = ready
    ready = []
    saving = Set(batch.map(\.key))
    unsaved.subtract(saving)
    writer.write { [target] library in
      var changed = target
      let outcomes = try batch.map { try Self.save($0, to: &changed, in: library) }
      return (outcomes: outcomes, target: changed)
    } then: { [self] result in
      switch result {
      case .success(let saved):
        target = saved.target
        finish(batch, outcomes: saved.outcomes, leftOver: [])
      case .failure(let error):
        let outcomes = batch.map { _ in ImportOutcome.postponed(error) }
        finish(batch, outcomes: outcomes, leftOver: batch.compactMap(\.stagedFile))
      }
    }
  }

  private nonisolated static func save(
    _ loaded: Loaded, to target: inout Target, in library: Transaction
  )
    throws -> ImportOutcome
  {
    switch loaded.result {
    case .success(let staged):
      return ImportOutcome(try target.save(staged, as: loaded.key, in: library))
    case .failure(let error):
      let outcome = ImportOutcome(failure: error, of: loaded.plan)
      if case .postponed = outcome { return outcome }
      return try target.save(outcome, of: loaded.key, in: library)
    }
  }

  /// Reports a batch once the files that it no longer needs are gone.
  private func finish(_ batch: [Loaded], outcomes: [ImportOutcome], leftOver: [FilePath]) {
    let results = zip(batch, outcomes).map { $0.result(with: $1) }
    let spent = results.filter { $0.outcome.isFinal && !$0.plan.spooledNames.isEmpty }.map(\.plan)
    let report: @MainActor () -> Void = { [self] in
      saving = []
      handle(.ended(results))
      saveSoon()
    }
    guard !spent.isEmpty || !leftOver.isEmpty else { return report() }
    remove(leftOver)
    cleanUpQueue.async { [loader] in
      for plan in spent { loader.removeSpooledFiles(of: plan) }
      DispatchQueue.main.async { report() }
    }
  }

  private func remove(_ files: [FilePath]) {
    cleanUpQueue.async { for file in files { FileSystem.removeOrWarn(file) } }
  }

  /// Returns once the writes so far are done, and the files that they left are removed.
  private func cleanUpAfterWrites() async {
    await writer.waitUntilSaved()
    await withCheckedContinuation { continuation in
      cleanUpQueue.async { DispatchQueue.main.async { continuation.resume() } }
    }
  }
}

extension ImportScheduler {
  /// Runs jobs to their end, and gives `report` each batch's results. If the task is cancelled it
  /// saves what has loaded, cleans up, and throws.
  package static func run(
    _ jobs: [ImportJob<Key>], into target: Target, writer: LibraryWriter, loader: any PictureLoader,
    report: @escaping @MainActor ([ImportResult<Key>]) -> Void
  ) async throws {
    guard !jobs.isEmpty else { return }
    let (end, signal) = AsyncStream<Never>.makeStream()
    var remaining = jobs.count
    let scheduler = ImportScheduler(
      target: target, writer: writer, loader: loader, batchDelay: .zero
    ) {
      guard case .ended(let results) = $0 else { return }
      report(results)
      remaining -= results.count
      if remaining == 0 { signal.finish() }
    }
    scheduler.start(jobs)
    for await _ in end {}
    await scheduler.stop()
    if remaining > 0 { throw CancellationError() }
  }
}
