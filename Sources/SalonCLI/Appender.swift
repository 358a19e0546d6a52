import GalleryModel
import GalleryStore
import Importing
import SystemSupport

/// Loads pictures side by side, and commits them in their order, many at a time. A source that
/// fails leaves no entry, only a line on standard error.
@MainActor
final class Appender {
  private typealias Loaded = (plan: ImportPlan, result: Result<StagedPicture, any Error>)

  private(set) var added: [PictureID] = []
  private(set) var hasFailed: Bool = false

  private let library: LibraryQueue
  private let gallery: GalleryID
  private let runner: ImportRunner<Int>
  private var loaded: [Int: Loaded] = [:]

  init(library: LibraryQueue, gallery: GalleryID, importer: Importer) {
    self.library = library
    self.gallery = gallery
    runner = ImportRunner(importer: importer)
  }

  func append(_ plans: [ImportPlan]) async {
    var next: Int = 0
    for await group in runner.results(of: plans.enumerated().map { ($0, $1) }) {
      for (index, plan, result) in group { loaded[index] = (plan, result) }
      var batch: [Loaded] = []
      while let item = loaded.removeValue(forKey: next + batch.count) { batch.append(item) }
      next += batch.count
      await commit(batch)
      ProgressLine.show(next, of: plans.count)
    }
  }

  private func commit(_ batch: [Loaded]) async {
    var ready: [(plan: ImportPlan, staged: StagedPicture)] = []
    for (plan, result) in batch {
      do { ready.append((plan, try result.get())) } catch { report(plan, error) }
    }
    guard !ready.isEmpty else { return }
    do {
      let outcomes: [(id: PictureID, isDuplicate: Bool)] = try await library.run {
        [gallery, staged = ready.map(\.staged)] in try $0.append(staged, to: gallery)
      }
      for (item, outcome) in zip(ready, outcomes) {
        guard outcome.isDuplicate else {
          added.append(outcome.id)
          continue
        }
        Console.warn(
          tr(
            "\(item.plan.label): already in the gallery as picture \(outcome.id.rawValue); --allow-duplicates adds it again"
          )
        )
      }
    } catch {
      for item in ready {
        FileSystem.discard(item.staged.file)
        report(item.plan, error)
      }
    }
  }

  private func report(_ plan: ImportPlan, _ error: any Error) {
    hasFailed = true
    Console.warn("\(ImportFailure(label: plan.label, reason: "\(error)"))")
  }
}
