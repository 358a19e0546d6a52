import Analysis
import GalleryModel
import GalleryStore
import Localization
import Observation
import Posix

/// Keeps a library's index up to date in the background, unless the user or the battery saver says no.
@MainActor
@Observable
package final class AnalysisService: ChangeSubscriber {
  /// An import goes first, and a drop of a few pictures is analysed in one run.
  private static let quietTime: Duration = .seconds(1)
  /// How often the progress and the results on screen are brought up to date. A shorter run shows no progress.
  private static let interval: Duration = .seconds(2)

  /// Nil unless a long run is under way, or was paused.
  package private(set) var progress: Indexer.Progress?
  /// Why the last run left work undone.
  package private(set) var failure: String?
  package private(set) var lacksTesseract: Bool = false
  package var isSavingPower: Bool = false {
    didSet { if isSavingPower != oldValue { restart() } }
  }

  /// Called when the index or the model has changed.
  @ObservationIgnored var didChange: @MainActor () -> Void = {}

  private let indexer: Indexer
  private let preferences: Preferences
  @ObservationIgnored private var isStarted: Bool = false
  @ObservationIgnored private var task: Task<Void, Never>?
  /// When originals last came, if no run has begun since.
  @ObservationIgnored private var lastArrival: ContinuousClock.Instant?
  @ObservationIgnored private var isWorking: Bool = false

  init(indexer: Indexer, preferences: Preferences) {
    self.indexer = indexer
    self.preferences = preferences
  }

  package var isPaused: Bool {
    get { preferences.isAnalysisPaused }
    set {
      preferences.isAnalysisPaused = newValue
      restart()
    }
  }

  package func start() {
    isStarted = true
    restart()
  }

  func stop() async {
    isStarted = false
    restart()
    await task?.value
  }

  package func apply(_ changes: ChangeSet) {
    guard changes.hasMarkChanges else { return }
    lastArrival = .now
    wake()
  }

  /// Looks for work, of which there may be some if the index was deleted.
  func wake() {
    if !isWorking { restart() }
  }

  func prefer(_ gallery: GalleryID) {
    Task { await indexer.prefer(gallery) }
  }

  /// Ends any run, and begins another if it may.
  func restart() {
    let previous = task
    previous?.cancel()
    isWorking = isStarted && !isPaused && !isSavingPower
    task = Task { [isWanted = isWorking] in
      await previous?.value
      if isWanted { await work() }
    }
  }

  private func work() async {
    do {
      repeat {
        while let arrival = lastArrival.take() {
          try await Task.sleep(until: arrival + Self.quietTime)
        }
        try await runIndexer()
      } while lastArrival != nil
    } catch is CancellationError {
      // The next run goes on from here.
    } catch {
      failure = sentences(tr("The pictures were not all analysed."), explain(error))
    }
    guard !Task.isCancelled else { return }
    isWorking = false
    progress = nil
    Heap.noteRelease()
  }

  private func runIndexer() async throws {
    try Task.checkCancellation()
    let reporter = Task {
      while true {
        try await Task.sleep(for: Self.interval)
        let latest = await indexer.progress
        try Task.checkCancellation()
        progress = latest
        didChange()
      }
    }
    defer { reporter.cancel() }
    let outcome = try await indexer.run()
    // A picture that cannot be read says why on its cell.
    failure = outcome.modelFailure.map(explain)
    lacksTesseract = outcome.lacksTesseract
    // Another process may have done the work that this run waited for.
    didChange()
  }
}
