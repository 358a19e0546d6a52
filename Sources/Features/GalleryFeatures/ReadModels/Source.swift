import GalleryModel
import GalleryStore

/// What a grid can show, and what can be done with it there. Ask for a capability rather than for a
/// case, so that a new kind of source needs only its answers here.
package indirect enum Source: Hashable, Sendable {
  case gallery(GalleryID)
  case trash
  case shelf
  case search(String)

  /// The pictures that resemble an example and meet a query.
  case like(Example, String)
  case duplicates
  case everything
  case recent
  case tag(String)
  case smart(GalleryID)
  /// Those of a source's pictures that meet a query.
  case filtered(Source, String)

  static let mostReadAtOnce: Int = 20_000
  private static let startLength: Int = 2000

  /// The source without its filter.
  package var base: Source {
    if case .filtered(let base, _) = self { base } else { self }
  }

  package var isFiltered: Bool { self != base }

  /// The gallery whose own order it shows, if it does.
  package var gallery: GalleryID? {
    if case .gallery(let id) = base { id } else { nil }
  }

  package var smartGallery: GalleryID? {
    if case .smart(let id) = base { id } else { nil }
  }

  /// The gallery that it shows, smart or not.
  package var anyGallery: GalleryID? { gallery ?? smartGallery }

  package var tag: String? {
    if case .tag(let name) = base { name } else { nil }
  }

  /// Whether it shows all of a gallery, which is then kept current row by row.
  var isWholeGallery: Bool { gallery != nil && !isFiltered }

  /// Where dropped pictures go. Nil if it takes no drops.
  var dropContainer: Destination.Container? { gallery.map { .gallery($0) } }

  package var acceptsDrops: Bool { dropContainer != nil }

  /// Whether the source's pictures are in the trash, and so can be restored or purged, but not
  /// trashed.
  package var holdsTrash: Bool { self == .trash }

  package var isSearch: Bool {
    switch self {
    case .search, .like: true
    default: false
    }
  }

  /// Whether it gathers pictures from all galleries, and shows copies as one tile.
  package var mergesCopies: Bool { scope != nil && gallery == nil }

  /// Whether it has a row in the sidebar, and a filter can be laid over it.
  package var isPlace: Bool { scope != nil && !isSearch && self != .duplicates }

  /// Whether what it shows can change as pictures are analysed.
  var dependsOnAnalysis: Bool {
    isSearch || isFiltered || smartGallery != nil || self == .duplicates
  }

  /// Nil for the sources that no query finds.
  var scope: Scope? {
    switch self {
    case .gallery(let id), .smart(let id): .gallery(id)
    case .trash, .shelf: nil
    case .search(let text): .results(Query(text))
    case .like(let example, let text): .results(Query(text, like: example))
    case .duplicates: .duplicates
    case .everything: .everything
    case .recent: .recent
    case .tag(let name): .results(Query(QueryToken(.tag, name).text))
    case .filtered(let base, _): base.scope
    }
  }

  /// The first screens of a gallery that would take long to read whole. Nil for any other source.
  func readStart(from library: Snapshot) throws -> ShownList? {
    guard isWholeGallery, let gallery,
      try library.galleries[gallery]?.count ?? 0 > Self.mostReadAtOnce
    else { return nil }
    let start = try library.order.tiles(in: gallery, folding: true, limit: Self.startLength)
    return ShownList(start, of: self, isPartial: true)
  }

  /// Reads what it shows. Where a query chooses the pictures, those in `kept` are listed too.
  func read(from library: Snapshot, keeping kept: Set<PictureID>, reach: Int) throws -> TileList {
    if isWholeGallery, let gallery { return try library.order.tiles(in: gallery, folding: true) }
    guard let scope else {
      return TileList(
        try holdsTrash ? library.pictures.trashedTiles() : library.pictures.shelvedTiles())
    }
    let filter = if case .filtered(_, let text) = self { Query(text) } else { Query() }
    return try library.find(
      filter, in: scope, keeping: kept, options: FindOptions(waitsForModel: false, reach: reach))
  }
}
