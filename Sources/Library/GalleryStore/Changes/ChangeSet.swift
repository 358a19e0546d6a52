import GalleryModel

/// The rows that have changed since the last change set, as they are now, whichever process
/// changed them.
package struct ChangeSet: Sendable {
  /// A live picture, and where it stands.
  package struct PlacedTile: Sendable {
    package let tile: Tile
    package let gallery: GalleryID
    /// The next live picture or heading, or nil at the end.
    package let before: Anchor?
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
    /// The live ones among `changedTiles` that are not folded away, in their order within each
    /// gallery.
    package let placedTiles: [PlacedTile]
    /// The galleries of the live ones among `changedTiles`.
    let galleries: Set<GalleryID>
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
  /// For the folded sections of the changed galleries, how many pictures they hold.
  package private(set) var foldedCounts: [SectionID: Int] = [:]
  /// Which of the changed pictures are waiting to be loaded, or all that are if `pictures` is nil.
  package let pendingImports: [PendingImport]
  /// Whether the set holds only edits that were previewed exactly, so that the galleries on screen
  /// are right already.
  package internal(set) var onlyConfirmsPreviews: Bool = false

  package let hasTagChanges: Bool
  /// Whether a gallery's own row changed, as it does when a picture comes or goes.
  package let hasGalleryChanges: Bool
  private let originals: IDList
  private let outlines: IDList
  private let boards: IDList

  package var hasMarkChanges: Bool { originals != IDList() }

  /// Whether the marks of more pictures changed than `pictures` lists.
  package var hasUnlistedMarks: Bool { Self.listed(originals) == nil }

  /// Whether subscribers must read whole galleries again.
  var needsFurtherReads: Bool { pictures == nil || outlines != IDList() }

  package func changesSections(of gallery: GalleryID) -> Bool {
    outlines.ids?.contains(gallery.rawValue) ?? true
  }

  package func changesBoard(of gallery: GalleryID) -> Bool {
    boards.ids?.contains(gallery.rawValue) ?? true
  }

  /// Reads what changed after commit number `last`. The `previewed` pictures and outlines count as
  /// changed, so that a preview which could not be saved is taken back.
  init(
    after last: Int64?, previewed: [PictureID] = [], outlines previewedOutlines: [GalleryID] = [],
    in library: Snapshot
  ) throws {
    var changed = try library.changes.changes(after: last)
    for id in previewed { changed.tiles.insert(id.rawValue) }
    for id in previewedOutlines { changed.outlines.insert(id.rawValue) }
    let marked = (Self.listed(changed.originals) ?? []).map(OriginalID.init)
    for id in try library.batches.copies(of: marked) { changed.details.insert(id.rawValue) }
    hasTagChanges = changed.hasTagChanges
    hasGalleryChanges = changed.galleries != IDList()
    originals = changed.originals
    outlines = changed.outlines
    boards = changed.boards
    sequence = try library.changes.latestSequence()
    pictures = changed.galleries.ids == nil ? nil : try Self.pictureRows(changed, in: library)
    guard let pictures, let galleryIDs = changed.galleries.ids else {
      galleries = .all(try library.galleries.all())
      pendingImports = try library.imports.pending()
      return
    }
    // A change of pictures can change their gallery's cover.
    let ids = pictures.galleries.union(galleryIDs.map(GalleryID.init))
    galleries = .some(ids: ids, rows: try ids.compactMap { try library.galleries[$0] })
    let loading = pictures.pictures.filter { $0.content == .loading }
    pendingImports = try library.imports.pending(among: loading.map(\.id))
    for id in ids {
      for section in try library.sections.folded(in: id) {
        foldedCounts[section.id] = try library.sections.pictureCount(of: section)
      }
    }
  }

  /// The originals whose pictures are few enough to be listed.
  private static func listed(_ originals: IDList) -> Set<Int64>? {
    originals.ids.flatMap { $0.count <= mostPictureRows / 2 ? $0 : nil }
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
    var placedTiles: [PlacedTile] = []
    var galleries: Set<GalleryID> = []
    for place in places {
      guard let tile = try library.pictures.liveTile(place.picture) else { continue }
      galleries.insert(place.gallery)
      guard try library.sections.section(at: place)?.isFolded != true else { continue }
      placedTiles.append(
        PlacedTile(
          tile: tile, gallery: place.gallery, before: try library.order.anchor(after: place)))
    }
    return PictureRows(
      ids: Set(ids), pictures: pictures,
      missingOriginals: library.originals.missingFiles(of: pictures), changedTiles: changedTiles,
      placedTiles: placedTiles, galleries: galleries)
  }
}
