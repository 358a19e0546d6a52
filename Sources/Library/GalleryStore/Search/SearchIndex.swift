import GalleryModel
import SQLiteBridge

/// What one connection's queries look through. Each part is read when a query first needs it, and is
/// kept in memory and brought up to date from the change feed.
///
/// A query with few candidates gets an index of only those, and reads nothing else. For one with many, or with
/// words of one or two characters, a scan in memory is quicker than SQLite's indexes.

final class SearchIndex {
  struct Origin {
    /// The original's ID, or zero for a picture that has not loaded.
    var original: Int64 = 0
    /// Microseconds since 1970.
    var addedAt: Int64 = 0
  }

  struct Facts {
    /// The day as `20240517`, or zero if it is not known.
    var taken: Int32 = 0
    /// The format's index in `PictureFormat.allCases`, or -1.
    var format: Int8 = -1
    var kind: PictureKind = .picture
  }

  /// The hosts of a picture's two addresses, as indices of `hosts`.
  struct Sites {
    var source: Int32 = 0
    var page: Int32 = 0
  }

  struct Rating {
    var stars: Int8 = 0
    var flag: Marks.Flag = .unflagged
  }

  private static let mostLookups: Int = 5000

  private(set) var tree: GalleryTree = GalleryTree()
  private(set) var hosts: HostNames = HostNames()

  private var lists: [GalleryID: TileList] = [:]
  private var searchTexts: SearchTexts = SearchTexts()
  private var outdatedTexts: IDList = .all
  private var originCache: ColumnCache<Origin> = ColumnCache(
    "SELECT id, original, added_at FROM pictures", absent: Origin())
  private var siteCache: ColumnCache<Sites> = ColumnCache(
    "SELECT id, source, page FROM texts", absent: Sites())
  private var ratingCache: ColumnCache<Rating> = ColumnCache(
    "SELECT id, stars, flag = 'pick' AS is_picked, flag = 'reject' AS is_rejected FROM originals",
    absent: Rating())
  private var factCache: ColumnCache<Facts> = ColumnCache(
    """
    SELECT id, format, frame_count,
      CAST(replace(substr(taken_at || '-01-01', 1, 10), '-', '') AS INTEGER) AS taken
    FROM originals
    """, absent: Facts())
  private var keyedOriginals: [FileKey: Int64] = [:]
  private var lastKeyedOriginal: Int64 = 0

  /// The latest commit that the index knows. Nil while it is not filled.
  private var sequence: Int64?

  private var isNarrowed: Bool = false

  /// An index of the live ones among a few pictures, for one query. Its lists have no headings.
  func narrowed(to candidates: [PictureID], in library: Snapshot) throws -> SearchIndex {
    let rows = try library.batches.tiles(among: candidates)
    let pictures = IDList(Set(rows.map(\.tile.id.rawValue)))
    let originals = IDList(Set(rows.map(\.original)))
    let index = SearchIndex()
    index.isNarrowed = true
    index.tree = tree
    for row in rows { index.lists[row.gallery, default: TileList()].tiles.append(row.tile) }
    index.outdatedTexts = pictures
    index.originCache.restrict(to: pictures)
    index.siteCache.restrict(to: pictures)
    index.ratingCache.restrict(to: originals)
    index.factCache.restrict(to: originals)
    return index
  }

  func update(from library: Snapshot) throws {
    // If reading fails or is cancelled half-way, the next search goes through the same changes again.
    let changed = try library.changes.changes(after: sequence)
    outdatedTexts.formUnion(changed.details)
    siteCache.note(changed.details)
    originCache.note(changed.tiles)
    ratingCache.note(changed.originals)
    factCache.note(changed.originals)
    try forgetOutdatedLists(changed, in: library)
    if changed.galleries != IDList() { tree = try library.galleries.tree() }
    sequence = try library.changes.latestSequence()
  }

  /// A gallery's live pictures and its headings, with nothing folded.
  func list(of gallery: GalleryID, in library: Snapshot) throws -> TileList {
    guard !isNarrowed else { return lists[gallery] ?? TileList() }
    let list = try lists[gallery] ?? library.order.tiles(in: gallery, folding: false)
    lists[gallery] = list
    return list
  }

  /// By picture.
  func origins(in library: Snapshot) throws -> PagedMap<Origin> {
    try originCache.current(in: library.database) {
      Origin(original: $0.int64("original"), addedAt: $0.int64("added_at"))
    }
  }

  /// By picture.
  func sites(in library: Snapshot) throws -> PagedMap<Sites> {
    try siteCache.current(in: library.database) {
      Sites(
        source: hosts.index(ofURL: $0.bytes("source")), page: hosts.index(ofURL: $0.bytes("page")))
    }
  }

  /// By original.
  func ratings(in library: Snapshot) throws -> PagedMap<Rating> {
    try ratingCache.current(in: library.database) { row in
      var rating = Rating(stars: Int8(clamping: row.int("stars")))
      if row.bool("is_picked") { rating.flag = .pick }
      if row.bool("is_rejected") { rating.flag = .reject }
      return rating
    }
  }

  /// By original.
  func facts(in library: Snapshot) throws -> PagedMap<Facts> {
    let names = PictureFormat.allCases.map(\.rawValue)
    return try factCache.current(in: library.database) { row in
      let format = row.text("format")
      return Facts(
        taken: Int32(clamping: row.int("taken")),
        format: Int8(names.firstIndex(of: format) ?? -1),
        kind: PictureKind(
          format: PictureFormat(rawValue: format), frameCount: row.int("frame_count")))
    }
  }

  /// For each file its original, if the library has one. A few are looked up, and for more all keys are read.
  func originals(of files: [FileKey], in library: Snapshot) throws -> [OriginalID?] {
    guard files.count > Self.mostLookups else { return try files.map(library.originals.id) }
    let known = try originalsByKey(in: library)
    return files.map { known[$0].map(OriginalID.init) }
  }

  /// Since no ID is reused, only new rows are read. One that was purged leads to no picture.
  func originalsByKey(in library: Snapshot) throws -> [FileKey: Int64] {
    try library.database.forEachRow(
      "SELECT id, sha256 FROM originals WHERE id > ? ORDER BY id", [lastKeyedOriginal]
    ) {
      lastKeyedOriginal = $0.int64("id")
      keyedOriginals[FileKey(sha256: $0.text("sha256"))] = lastKeyedOriginal
    }
    return keyedOriginals
  }

  func texts(in library: Snapshot) throws -> SearchTexts {
    let outdated = outdatedTexts
    // If reading fails half-way, they are all read again.
    outdatedTexts = .all
    if let ids = outdated.ids, isNarrowed || !searchTexts.isMostlyOutdated {
      for id in ids {
        try library.database.forEachRow("SELECT id, search_text FROM texts WHERE id = ?", [id]) {
          searchTexts.add($0, isReplacement: true)
        }
      }
    } else {
      searchTexts = SearchTexts()
      let query = "SELECT id, search_text FROM texts INDEXED BY search ORDER BY id"
      try library.database.forEachRow(query) { searchTexts.add($0, isReplacement: false) }
    }
    outdatedTexts = IDList()
    return searchTexts
  }

  private func forgetOutdatedLists(_ changed: ChangedIDs, in library: Snapshot) throws {
    guard let pictures = changed.tiles.ids, let galleries = changed.galleries.ids,
      let outlines = changed.outlines.ids
    else {
      lists = [:]
      return
    }
    // A gallery that a picture has left is among `galleries`, since its count changed.
    for id in galleries.union(outlines) { lists[GalleryID(id)] = nil }
    for id in pictures {
      if let place = try library.pictures.place(of: PictureID(id)) { lists[place.gallery] = nil }
    }
  }
}
