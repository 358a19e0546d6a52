import GalleryModel
import GalleryStore

/// Gives every view of a source the same `GalleryContents`, and keeps it current while anyone holds it.
@MainActor
final class ContentsCache: ChangeSubscriber {
  private final class Entry {
    weak var contents: GalleryContents?
    var isReading: Bool = false
    /// Whether the contents must be read again whole at the next chance.
    var isStale: Bool = false
  }

  private let feed: ChangeFeed
  private let galleryReader: LibraryReader
  private let listingReader: LibraryReader
  private var entries: [Source: Entry] = [:]

  /// `galleryReader` must be the feed's. `listingReader` reads the other sources.
  init(feed: ChangeFeed, galleryReader: LibraryReader, listingReader: LibraryReader) {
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
    reload(entry)
    return contents
  }

  /// Fills the search index in the moment before the first letter is typed.
  func prepareSearch() {
    listingReader.read({ try $0.prepareSearch() }, then: { _ in })
  }

  func apply(_ changes: ChangeSet) {
    for entry in entries.values {
      guard let contents = entry.contents else { continue }
      if needsReload(contents, after: changes) { entry.isStale = true }
      if contents.source.gallery != nil, contents.isLoaded, !changes.onlyConfirmsPreviews,
        let rows = changes.pictures
      {
        contents.apply(rows)
      }
      if entry.isStale { reload(entry) }
    }
  }

  private func needsReload(_ contents: GalleryContents, after changes: ChangeSet) -> Bool {
    switch contents.source {
    case .gallery: changes.pictures == nil && !changes.onlyConfirmsPreviews
    case .trash: changes.pictures?.changedTiles.isEmpty != true
    case .shelf:
      !changes.onlyConfirmsPreviews
        && (changes.pictures?.changedTiles.isEmpty != true || !changes.galleries.isEmpty)
    case .search: true
    }
  }

  private func reload(_ entry: Entry) {
    guard let contents = entry.contents else { return }
    let source = contents.source
    // Other sources wait for their running read. A gallery does not, so that its reads stay
    // in order with the feed.
    guard source.gallery != nil || !entry.isReading else { return }
    entry.isStale = false
    entry.isReading = true
    let reader = source.gallery == nil ? listingReader : galleryReader
    let kept = contents.keptInView
    reader.read { library in
      switch source {
      case .gallery(let id): try library.pictures.tiles(in: id)
      case .trash: try library.pictures.trashedTiles()
      case .shelf: try library.pictures.shelvedTiles()
      case .search(let words): try library.search(words, keeping: kept)
      }
    } then: { [weak self] tiles in
      entry.isReading = false
      guard let self, let tiles else { return }
      // A search that began before the user started typing may have lost the picture being edited.
      let isOutdated = source.isSearch && entry.contents?.keptInView != kept
      if isOutdated { reload(entry) } else { show(tiles, in: entry) }
    }
  }

  /// Tiles that were read while an edit was unsaved lack that edit, so they are read again when its
  /// change set arrives.
  private func show(_ tiles: [Tile], in entry: Entry) {
    guard let contents = entry.contents else { return }
    if !feed.hasPreviews || !contents.isLoaded { contents.replace(with: tiles) }
    if feed.hasPreviews {
      entry.isStale = true
    } else if entry.isStale {
      reload(entry)
    }
  }
}
