import GalleryModel
import GalleryStore

/// What the library holds of a gallery's board.
package struct BoardContent: Sendable {
  /// In the grid's order.
  package private(set) var pictures: [Picture] = []
  package private(set) var headings: [TileList.Heading] = []
  /// Those that have been saved. `BoardStart` gives the rest.
  package var placements: [BoardKey: Placement] = [:]
  /// Whether the gallery is over `Limits.picturesOnBoard`. Nothing else is read then.
  package private(set) var isTooLarge: Bool = false

  package init() {}

  package init(of id: GalleryID, in library: Snapshot) throws {
    guard let gallery = try library.galleries[id] else { return }
    isTooLarge = gallery.count > Limits.picturesOnBoard
    guard !isTooLarge else { return }
    let list =
      try gallery.isSmart
      ? library.find(in: .gallery(id)) : library.order.tiles(in: id, folding: false)
    isTooLarge = list.tiles.count > Limits.picturesOnBoard
    guard !isTooLarge else { return }
    pictures = try library.pictures.all(list.tiles.map(\.id))
    headings = gallery.isSmart ? [] : list.headings
    placements = try library.placements.all(on: id)
  }

  /// The pictures in front of all sections, and then those of each.
  package var runs: [(section: Section?, pictures: ArraySlice<Picture>)] {
    let ends = headings.map(\.index) + [pictures.count]
    return [(nil, pictures[..<ends[0]])]
      + zip(headings, ends.dropFirst()).map { ($0.section, pictures[$0.index..<$1]) }
  }

  /// The pictures that have a placement, row by row as they lie.
  package var readingOrder: [PictureID] {
    BoardScene(self).items.inReadingOrder.compactMap(\.key.picture)
  }
}

extension Picture {
  /// Its shape on a board.
  var aspectRatio: Double {
    guard let size = image?.size else {
      return state == .loading ? Double(Tile.loadingAspectRatio) : 1
    }
    return Double(size.width) / Double(size.height)
  }
}
