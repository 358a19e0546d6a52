import GalleryModel

/// What a search looks through, kept for the next letter that is typed. After an edit of this
/// connection's only what it changed is read again, and after another's everything.
final class SearchCache {
  /// Looking up more changed rows than this costs about as much as reading everything again.
  private static let mostChanges: Int = 10_000

  private var texts: SearchTexts?
  private var tiles: [GalleryID: [Tile]] = [:]
  private var changed: (pictures: [Int64], texts: [Int64]) = ([], [])
  private var outsideVersion: Int?

  /// The tiles are each live gallery's, in order. It must be called within a transaction.
  func contents(of library: Library) throws -> (texts: SearchTexts, tiles: [[Tile]]) {
    let database: Database = library.database
    let version: Int = try database.outsideVersion()
    if outsideVersion == nil {
      database.observeChanges { [weak self] in self?.noteChange(in: $0, row: $1) }
    }
    if outsideVersion != version { forget() }
    outsideVersion = version
    for id in changed.pictures {
      let home: GalleryID? = try database.first("SELECT gallery FROM pictures WHERE id = ?", id) {
        $0.galleryID(0)
      }
      if let home { tiles[home] = nil }
    }
    let current: SearchTexts = try readTexts(from: database)
    (texts, changed) = (current, ([], []))
    let order: [[Tile]] = try library.galleries().map { gallery in
      let own: [Tile] = try tiles[gallery.id] ?? library.tiles(in: gallery.id)
      tiles[gallery.id] = own
      return own
    }
    return (current, order)
  }

  private func readTexts(from database: Database) throws -> SearchTexts {
    let isKept: Bool = texts != nil
    var current: SearchTexts = texts.take() ?? SearchTexts()
    func keep(_ row: Row) { current.add(row.bytes(1), of: row.int(0), replacing: isKept) }
    if isKept {
      for id in changed.texts {
        _ = try database.rows("SELECT id, search_text FROM texts WHERE id = ?", id, read: keep)
      }
    } else {
      _ = try database.rows(
        "SELECT id, search_text FROM texts INDEXED BY search ORDER BY id", read: keep)
    }
    return current
  }

  private func noteChange(in table: String, row: Int64) {
    guard texts != nil || !tiles.isEmpty else { return }
    switch table {
    // A gallery that a picture has left is told by the change of its count.
    case "galleries": tiles[GalleryID(row)] = nil
    case "pictures": changed.pictures.append(row)
    case "texts": changed.texts.append(row)
    default: break
    }
    if changed.pictures.count + changed.texts.count > Self.mostChanges { forget() }
  }

  private func forget() {
    (texts, tiles, changed) = (nil, [:], ([], []))
  }
}
