import GalleryModel

/// The rows that have changed since the last change set, as they are now, whichever process
/// changed them.
package struct ChangeSet: Sendable {
  /// A live picture, and where it stands.
  package struct PlacedTile: Sendable {
    package let tile: Tile
    package let gallery: GalleryID
    /// The next live picture, or nil at the end.
    package let before: PictureID?
  }

  package struct PictureRows: Sendable {
    /// Every picture that changed in any way, even if it no longer exists.
    package let ids: Set<PictureID>
    /// The changed pictures that still exist.
    package let pictures: [Picture]
    /// The hashes of their originals that have no file.
    package let missingOriginals: Set<String>
    /// The pictures whose place, lifecycle or content changed.
    package let changedTiles: Set<PictureID>
    /// The live ones among `changedTiles`, in their order within each gallery.
    package let placedTiles: [PlacedTile]
  }

  package enum GalleryRows: Sendable {
    /// Of the galleries with these IDs, the rows that still exist.
    case some(ids: Set<GalleryID>, rows: [Gallery])
    case all([Gallery])

    package var isEmpty: Bool {
      if case .some(let ids, _) = self { ids.isEmpty } else { false }
    }
  }

  /// Beyond this many pictures, reading whole galleries is cheaper than placing each.
  static let mostPictureRows: Int = 256

  /// The number of the latest commit that it covers.
  package let sequence: Int64
  /// Nil if too many pictures changed to list them. Whatever shows any must then read them again.
  package let pictures: PictureRows?
  package let galleries: GalleryRows
  /// Which of the changed pictures are waiting to be loaded, or all that are if `pictures` is nil.
  package let pendingImports: [PendingImport]
  /// Whether the set holds only edits that were previewed exactly, so that the galleries on screen
  /// are right already.
  package internal(set) var onlyConfirmsPreviews: Bool = false

  /// Reads what changed after commit number `last`. The `previewed` pictures count as changed, so
  /// that a preview which could not be saved is taken back.
  init(after last: Int64?, previewed: [PictureID] = [], in library: Snapshot) throws {
    var changed = try library.changes.changes(after: last)
    for id in previewed { changed.tiles.insert(id.rawValue) }
    sequence = try library.changes.latestSequence()
    pictures = try Self.pictureRows(changed, in: library)
    guard let pictures, let galleryIDs = changed.galleries.ids else {
      galleries = .all(try library.galleries.all())
      pendingImports = try library.imports.pending()
      return
    }
    // A change of pictures can change their gallery's cover.
    let ids = Set(galleryIDs.map(GalleryID.init) + pictures.placedTiles.map(\.gallery))
    galleries = .some(ids: ids, rows: try ids.compactMap { try library.galleries[$0] })
    let loading = pictures.pictures.filter { $0.content == .loading }
    pendingImports = try library.imports.pending(among: loading.map(\.id))
  }

  private static func pictureRows(_ changed: ChangedIDs, in library: Snapshot) throws
    -> PictureRows?
  {
    guard let tiles = changed.tiles.ids, let details = changed.details.ids else { return nil }
    let ids = tiles.union(details).sorted().map(PictureID.init)
    guard ids.count <= mostPictureRows else { return nil }
    let pictures = try library.pictures.all(ids)
    let changedTiles = Set(tiles.map(PictureID.init))
    let places = try changedTiles.compactMap(library.pictures.place(of:)).sorted { $0.key < $1.key }
    let placedTiles = try places.compactMap { place in
      try library.pictures.liveTile(place.picture).map {
        PlacedTile(
          tile: $0, gallery: place.gallery, before: try library.pictures.successor(of: place))
      }
    }
    return PictureRows(
      ids: Set(ids), pictures: pictures,
      missingOriginals: library.originals.missingFiles(of: pictures), changedTiles: changedTiles,
      placedTiles: placedTiles)
  }
}
