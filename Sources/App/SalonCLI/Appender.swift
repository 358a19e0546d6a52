import GalleryModel
import GalleryStore
import Importing
import Localization
import Posix

/// Loads pictures side by side, and commits them in their order, many at a time. A source that
/// fails leaves no entry, only a line on standard error. A new gallery is made with its first pictures.
@MainActor
final class Appender {
  private typealias Loaded = (plan: ImportPlan, result: Result<StagedPicture, any Error>)

  private(set) var added: [PictureID] = []
  private(set) var hasFailed: Bool = false

  private let library: LibraryQueue
  private let galleryName: String
  /// Once it is known, so that it may be renamed meanwhile.
  private var gallery: GalleryID?
  private let runner: ImportRunner<Int>
  private var loaded: [Int: Loaded] = [:]

  init(library: LibraryQueue, galleryName: String, importer: Importer) {
    self.library = library
    self.galleryName = galleryName
    runner = ImportRunner(importer: importer)
  }

  func append(_ plans: [ImportPlan]) async throws {
    gallery = try await library.run { [galleryName] in try $0.gallery(named: galleryName) }
    var next = 0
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
      let outcomes: [(id: PictureID, isDuplicate: Bool)]
      (gallery, outcomes) = try await library.run {
        [gallery, galleryName, staged = ready.map(\.staged)] library in
        try library.write {
          let id: GalleryID = try gallery ?? library.findOrCreateGallery(named: galleryName)
          return (id, try library.append(staged, to: id))
        }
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
        FileSystem.removeOrWarn(item.staged.file)
        report(item.plan, error)
      }
    }
  }

  private func report(_ plan: ImportPlan, _ error: any Error) {
    hasFailed = true
    Console.warn("\(ImportFailure(label: plan.label, error: error))")
  }
}
