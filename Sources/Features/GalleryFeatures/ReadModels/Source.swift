import GalleryModel
import GalleryStore

/// What a grid can show, and what can be done with it there. Ask for a capability rather than for a
/// case, so that a new kind of source needs only its answers here.
package indirect enum Source: Hashable, Sendable {
  case gallery(GalleryID)
  case trash
  case shelf
  case search(String)
  case everything
  case recent
  case tag(String)
  case smart(GalleryID)
  /// Those of a source's pictures that meet a query.
  case filtered(Source, String)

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

  /// Whether the order is the user's.
  package var canReorder: Bool { gallery != nil }

  /// Where dropped pictures go. Nil if it takes no drops.
  var dropContainer: Destination.Container? { gallery.map { .gallery($0) } }

  package var acceptsDrops: Bool { dropContainer != nil }

  /// Whether the source's pictures are in the trash, and so can be restored or purged, but not
  /// trashed.
  package var holdsTrash: Bool { self == .trash }

  package var isSearch: Bool {
    if case .search = self { true } else { false }
  }

  /// Whether it gathers pictures from all galleries, and shows copies as one tile.
  package var mergesCopies: Bool { scope != nil && gallery == nil }

  /// Whether it has a row in the sidebar, and a filter can be laid over it.
  package var isPlace: Bool { scope != nil && !isSearch }

  /// Nil for the sources that no query finds.
  var scope: Scope? {
    switch self {
    case .gallery(let id), .smart(let id): .gallery(id)
    case .trash, .shelf: nil
    case .search(let text): .results(Query(text))
    case .everything: .everything
    case .recent: .recent
    case .tag(let name): .results(Query(QueryToken(.tag, name).text))
    case .filtered(let base, _): base.scope
    }
  }

  /// Reads what it shows. Where a query chooses the pictures, those in `kept` are listed too.
  func read(from library: Snapshot, keeping kept: Set<PictureID>) throws -> TileList {
    if isWholeGallery, let gallery { return try library.order.tiles(in: gallery, folding: true) }
    guard let scope else {
      return TileList(
        try holdsTrash ? library.pictures.trashedTiles() : library.pictures.shelvedTiles())
    }
    guard case .filtered(_, let filter) = self else {
      return try library.find(in: scope, keeping: kept)
    }
    return try library.find(Query(filter), in: scope, keeping: kept)
  }
}
