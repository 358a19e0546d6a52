import GLibBridge
import GalleryModel
import SQLiteBridge

/// What one connection's searches look through, kept in memory and brought up to date from the
/// change feed. Each word is looked for anywhere in a picture's folded text.
///
/// FTS5's trigram index finds nothing for a word of one or two characters, such as 北京, and is
/// slower for a word that most rows hold. docs/performance.md has the figures.
final class SearchIndex {
  private var texts: SearchTexts = SearchTexts()
  private var tiles: [GalleryID: [Tile]] = [:]
  private var order: [GalleryID] = []
  /// The latest commit that the index knows. Nil while it is not filled.
  private var sequence: Int64?

  func tiles(matching query: String, keeping kept: Set<PictureID>, in library: Snapshot) throws
    -> [Tile]
  {
    let words = Set(query.foldedForSearch.split(whereSeparator: \.isWhitespace))
    guard !words.isEmpty else { return [] }
    try update(from: library)
    let matches = texts.ids(holding: words.map { Array($0.utf8) })
    let found = DenseIDSet(matches + kept.map { Int($0.rawValue) })
    return order.flatMap { tiles[$0, default: []].filter { found.contains(Int($0.id.rawValue)) } }
  }

  func update(from library: Snapshot) throws {
    // If reading fails half-way, the next search starts from nothing.
    let changed = try library.changes.changes(after: sequence.take())
    try updateTexts(changed.details, from: library.database)
    try forgetOutdatedTiles(changed, in: library)
    order = try library.galleries.liveIDs()
    for gallery in order where tiles[gallery] == nil {
      tiles[gallery] = try library.pictures.tiles(in: gallery)
    }
    sequence = try library.changes.latestSequence()
  }

  private func updateTexts(_ changed: IDList, from database: Database) throws {
    guard let ids = changed.ids, !texts.isMostlyOutdated else {
      texts = SearchTexts()
      let query = "SELECT id, search_text FROM texts INDEXED BY search ORDER BY id"
      return try database.forEachRow(query) { texts.add($0, isReplacement: false) }
    }
    for id in ids {
      try database.forEachRow("SELECT id, search_text FROM texts WHERE id = ?", [id]) {
        texts.add($0, isReplacement: true)
      }
    }
  }

  private func forgetOutdatedTiles(_ changed: ChangedIDs, in library: Snapshot) throws {
    guard let pictures = changed.tiles.ids, let galleries = changed.galleries.ids else {
      tiles = [:]
      return
    }
    // A gallery that a picture has left is among `galleries`, since its count changed.
    for id in galleries { tiles[GalleryID(id)] = nil }
    for id in pictures {
      if let place = try library.pictures.place(of: PictureID(id)) { tiles[place.gallery] = nil }
    }
  }
}

/// One flag for each ID in a range, which is several times faster to fill and ask than hashing.
private struct DenseIDSet {
  private let first: Int
  private var flags: [Bool]

  init(_ ids: [Int]) {
    first = ids.min() ?? 0
    flags = Array(repeating: false, count: (ids.max() ?? -1) - first + 1)
    for id in ids { flags[id - first] = true }
  }

  func contains(_ id: Int) -> Bool { flags.indices.contains(id - first) && flags[id - first] }
}
