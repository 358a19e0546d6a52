import Analysis
import GalleryModel
import GalleryStore
import Observation

/// What the sidebar counts in the background: the tags, and the results of smart galleries.
@MainActor @Observable
package final class Tallies: ChangeSubscriber {
  /// The window's first thumbnails go before the model's start.
  private static let modelDelay: Duration = .seconds(1)

  /// In the order of the user's alphabet.
  package private(set) var tags: [Tag] = []
  package private(set) var smartResults: [GalleryID: Int] = [:]

  private let galleries: GalleryIndex
  private let reader: LibraryReader
  private let models: ModelKeeper
  @ObservationIgnored private var knownRevision: Int?
  @ObservationIgnored private var areTagsStale: Bool = false
  @ObservationIgnored private var areResultsStale: Bool = false
  @ObservationIgnored private var isReading: Bool = false

  /// `galleries` must hear of each change first.
  init(galleries: GalleryIndex, reader: LibraryReader, models: ModelKeeper) {
    self.models = models
    self.galleries = galleries
    self.reader = reader
  }

  package func apply(_ changes: ChangeSet) {
    // A picture that comes or goes changes its gallery's row, so a mere move counts nothing anew.
    let haveGalleriesChanged = galleries.revision != knownRevision
    knownRevision = galleries.revision
    if changes.hasGalleryChanges || changes.hasTagChanges { areTagsStale = true }
    if haveGalleriesChanged || !changes.onlyConfirmsPreviews { areResultsStale = true }
    readIfStale()
  }

  /// A smart gallery may ask for what the pictures show.
  func noteAnalysisChange() {
    areResultsStale = true
    readIfStale()
  }

  private func countAgain(afterReading phrases: [String]) {
    guard !phrases.isEmpty else { return }
    Task { [weak self, models] in
      try await Task.sleep(for: Self.modelDelay)
      await models.read(phrases)
      self?.noteAnalysisChange()
    }
  }

  private func readIfStale() {
    guard !isReading else { return }
    let readsTags = areTagsStale
    let smart = areResultsStale ? galleries.live.filter(\.isSmart).map(\.id) : []
    guard readsTags || !smart.isEmpty else { return }
    (isReading, areTagsStale, areResultsStale) = (true, false, false)
    reader.read { library in
      let counts = try smart.map { id in
        let list = try library.find(in: .gallery(id), options: FindOptions(waitsForModel: false))
        return (id: id, count: list.tiles.count, pending: list.pendingPhrases)
      }
      return (tags: readsTags ? try library.tags.inUse() : nil, counts: counts)
    } then: { [weak self] answer in
      guard let self else { return }
      isReading = false
      if let read = answer?.tags, read != tags { tags = read }
      let counts = answer?.counts ?? []
      for (id, count, pending) in counts where pending.isEmpty && smartResults[id] != count {
        smartResults[id] = count
      }
      countAgain(afterReading: counts.flatMap(\.pending))
      readIfStale()
    }
  }
}
