import GalleryModel
import SQLiteBridge

/// The one order in which a gallery's pictures and headings stand, across their two tables.
package struct GalleryOrder {
  let pictures: PictureTable
  let sections: SectionTable

  private var database: Database { pictures.database }

  /// A gallery's live pictures with its headings. With `folding`, those of folded sections are only
  /// counted. The list ends after `limit` pictures.
  package func tiles(in gallery: GalleryID, folding: Bool, limit: Int = .max) throws -> TileList {
    let all = try sections.all(in: gallery)
    let ends = all.map(\.key) + [.last]
    var list = TileList(
      try pictures.tiles(in: gallery, between: .first, and: ends[0], limit: limit))
    for (section, end) in zip(all, ends.dropFirst()) where list.tiles.count < limit {
      var heading = TileList.Heading(section: section, index: list.tiles.count)
      if folding, section.isFolded {
        heading.hiddenCount = try sections.pictureCount(of: section)
      } else {
        heading.section.isFolded = false
        list.tiles += try pictures.tiles(
          in: gallery, between: section.key, and: end, limit: limit - list.tiles.count)
      }
      list.headings.append(heading)
    }
    return list
  }

  /// A section's live pictures, in order.
  package func pictures(in section: Section) throws -> [PictureID] {
    try pictures.tiles(in: section.gallery, between: section.key, and: sections.end(of: section))
      .map(\.id)
  }

  /// The first live picture or heading after a place.
  func anchor(after place: Place) throws -> Anchor? {
    let next = try pictures.successor(of: place).flatMap(pictures.place(of:))
    if let heading = try sections.section(after: place.key, in: place.gallery),
      heading.key < next?.key ?? .last
    {
      return .heading(heading.id)
    }
    return next.map { .picture($0.picture) }
  }

  func isTaken(_ key: OrderKey, in gallery: GalleryID) throws -> Bool {
    try database.exists("FROM pictures WHERE gallery = ? AND position = ?", gallery, key)
      || database.exists("FROM sections WHERE gallery = ? AND position = ?", gallery, key)
  }

  /// A remembered key, or one right beside it if it has been given away since. Only that keeps the
  /// order among the keys that earlier undo steps remember.
  func freeKey(at wanted: OrderKey, in gallery: GalleryID) throws -> OrderKey {
    var key = wanted
    while try isTaken(key, in: gallery) { key = key.justBefore }
    return key
  }

  /// Unused keys just before an anchor. Pictures that are not live count as neighbours, since they
  /// may return.
  func freeKeys(_ count: Int, in gallery: GalleryID, before anchor: Anchor?) throws -> [OrderKey] {
    let upper = try anchor.flatMap { try key(of: $0, in: gallery) }
    let query = """
      SELECT position FROM pictures WHERE gallery = ? AND position < ? ORDER BY position DESC LIMIT 1
      """
    let picture = try database.first(query, gallery, upper ?? .last) { $0.key("position") }
    let heading = try sections.section(before: upper ?? .last, in: gallery)?.key
    return OrderKey.between([picture, heading].compactMap { $0 }.max(), upper, count: count)
  }

  /// Nil if the anchor is not in the gallery.
  private func key(of anchor: Anchor, in gallery: GalleryID) throws -> OrderKey? {
    switch anchor {
    case .picture(let id):
      try pictures.place(of: id).flatMap { $0.gallery == gallery ? $0.key : nil }
    case .heading(let id): try sections[id].flatMap { $0.gallery == gallery ? $0.key : nil }
    }
  }
}
