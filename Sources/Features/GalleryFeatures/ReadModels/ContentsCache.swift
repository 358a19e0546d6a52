import Analysis
import GalleryModel
import GalleryStore
import Scheduling

/// Gives every view of a source the same `GalleryContents`, and keeps it current while anyone holds it.
@MainActor
final class ContentsCache: ChangeSubscriber {
  private final class Entry {
    weak var contents: GalleryContents?
    /// How many reads are under way.
    var readCount: Int = 0
    /// The callers of `whenCurrent`.
    var waiting: [@MainActor () -> Void] = []
    /// Whether the contents must be read again whole at the next chance.
    var isStale: Bool = false

    /// Whether the model is about to read the query's words.
    var awaitsModel: Bool = false
  }

  /// The model is asked only once the typing pauses.
  private static let typingPause: Duration = .milliseconds(150)

  /// A screenful, even of small cells.
  private static let firstDetails: Int = 150

  private let feed: ChangeFeed
  private let galleryReader: LibraryReader
  private let listingReader: LibraryReader
  private let models: ModelKeeper
  private let details: PictureDetails
  /// Ends the filling of the search index, which no query should wait for.
  private var preparation: Cancellation?
  private var entries: [Source: Entry] = [:]

  /// `galleryReader` must be the feed's. `listingReader` reads the other sources.
  init(
    feed: ChangeFeed, galleryReader: LibraryReader, listingReader: LibraryReader,
    models: ModelKeeper, details: PictureDetails
  ) {
    self.details = details
    self.models = models
    self.feed = feed
    self.galleryReader = galleryReader
    self.listingReader = listingReader
  }

  var open: [GalleryContents] { entries.values.compactMap(\.contents) }

  func contents(of source: Source) -> GalleryContents {
    if let contents = entries[source]?.contents { return contents }
    let contents = GalleryContents(source: source)
    let entry = Entry()
    entry.contents = contents
    entries = entries.filter { $0.value.contents != nil }
    entries[source] = entry
    preparation.take()?.cancel()
    reload(entry, startFirst: true)
    return contents
  }

  /// Fills the search index in the moment before the first letter is typed.
  func prepareSearch(filtering gallery: GalleryID?) {
    listingReader.read({ try $0.prepareQueries(in: gallery) }, then: { _ in })
    preparation = Cancellation()
    listingReader.read(until: preparation, { try $0.prepareSearch() }, then: { _ in })
  }

  /// Calls `done` once the contents have been read, and no further read is under way.
  func whenCurrent(_ contents: GalleryContents, _ done: @escaping @MainActor () -> Void) {
    guard let entry = entries[contents.source], entry.readCount > 0 else { return done() }
    entry.waiting.append(done)
  }

  /// Makes a query's results list these pictures too.
  func keep(_ ids: [PictureID], in contents: GalleryContents) {
    guard !contents.source.isWholeGallery, let entry = entries[contents.source] else { return }
    let missing = Set(ids).subtracting(contents.ordered(PictureSet(ids)))
    contents.keptInView.formUnion(ids)
    guard !missing.isEmpty else { return }
    entry.isStale = true
    reload(entry)
  }

  /// Makes a query's results list the pictures that show its subject less surely too.
  func widen(_ contents: GalleryContents) {
    guard let entry = entries[contents.source] else { return }
    contents.reach += 1
    entry.isStale = true
    reload(entry)
  }

  func apply(_ changes: ChangeSet) {
    for entry in entries.values {
      guard let contents = entry.contents else { continue }
      if needsReload(contents, after: changes) { entry.isStale = true }
      if let gallery = contents.source.gallery, contents.source.isWholeGallery, contents.isLoaded,
        !changes.changesSections(of: gallery)
      {
        if !changes.onlyConfirmsPreviews, let rows = changes.pictures { contents.apply(rows) }
        contents.apply(foldedCounts: changes.foldedCounts)
      }
      if entry.isStale { reload(entry) }
    }
  }

  /// Reads again the results that the index or the model has a part in.
  func noteAnalysisChange() {
    for entry in entries.values where entry.contents?.source.dependsOnAnalysis == true {
      entry.isStale = true
      reload(entry)
    }
  }

  /// Has the model read some phrases, and then reads the contents again, unless nobody shows them by then.
  private func reload(_ entry: Entry, afterReading phrases: [String]) {
    guard !entry.awaitsModel else { return }
    entry.awaitsModel = true
    Task { [weak self, models] in
      try await Task.sleep(for: Self.typingPause)
      guard entry.contents != nil else { return }
      await models.read(phrases)
      entry.awaitsModel = false
      entry.isStale = true
      self?.reload(entry)
    }
  }

  private func needsReload(_ contents: GalleryContents, after changes: ChangeSet) -> Bool {
    switch contents.source {
    case .gallery(let id):
      changes.changesSections(of: id) || (changes.pictures == nil && !changes.onlyConfirmsPreviews)
        || (changes.pictures == nil && contents.outline.hiddenCount > 0)
    case .trash: changes.pictures?.changedTiles.isEmpty != true
    case .shelf:
      !changes.onlyConfirmsPreviews
        && (changes.pictures?.changedTiles.isEmpty != true || !changes.galleries.isEmpty)
    default: true
    }
  }

  /// With `startFirst`, a large gallery shows its first pictures while the rest are read.
  private func reload(_ entry: Entry, startFirst: Bool = false) {
    guard let contents = entry.contents else { return }
    let source = contents.source
    // Other sources wait for their running read. A gallery does not, so that its reads stay
    // in order with the feed.
    guard source.isWholeGallery || entry.readCount == 0 else { return }
    entry.isStale = false
    entry.readCount += 1
    let previewCount = feed.previewCount
    let (kept, reach) = (contents.keptInView, contents.reach)
    (source.isWholeGallery ? galleryReader : listingReader).read(until: contents.reading) {
      library in
      if startFirst, let start = try source.readStart(from: library) { return start }
      return ShownList(try source.read(from: library, keeping: kept, reach: reach), of: source)
    } then: { [weak self] list in
      entry.readCount -= 1
      guard let self else { return }
      // A query that began before the user started typing may have lost the picture being edited.
      if !source.isWholeGallery, list != nil, entry.contents?.keptInView != kept {
        reload(entry)
      } else if let list, list.isPartial {
        entry.contents?.replace(with: list)
        // The first screen's details would otherwise wait behind the long read.
        details.prefetch(Array(list.slots.prefix(Self.firstDetails)).pictures)
        reload(entry)
      } else if let list {
        show(list, in: entry, isOvertaken: entry.isStale && feed.previewCount != previewCount)
      }
      guard entry.readCount == 0 else { return }
      let waiting = entry.waiting
      entry.waiting = []
      for done in waiting { done() }
    }
  }

  /// Tiles that were read while an edit was unsaved lack that edit, so they are read again when its
  /// change set arrives. A read `isOvertaken` if such an edit has been saved meanwhile.
  private func show(_ list: ShownList, in entry: Entry, isOvertaken: Bool) {
    guard let contents = entry.contents else { return }
    let isPending = !list.read.pendingPhrases.isEmpty
    if isPending { reload(entry, afterReading: list.read.pendingPhrases) }
    // Text matches show at once, but it is too soon to say that there is nothing.
    let isWorthShowing = !isPending || list.hasTiles
    if isWorthShowing, !(feed.hasPreviews || isOvertaken) || !contents.isLoaded {
      contents.replace(with: list)
    }
    if feed.hasPreviews {
      entry.isStale = true
    } else if entry.isStale {
      reload(entry)
    }
  }
}
