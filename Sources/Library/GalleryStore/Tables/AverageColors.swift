import GalleryModel

/// The average colours of some tiles, in four bytes each.
package struct AverageColors: Sendable {
  private static let absent: UInt32 = .max

  private var colors: PagedMap<UInt32> = PagedMap(absent: absent)

  package init(of tiles: [Tile] = []) {
    for tile in tiles { self[tile.id] = tile.averageColor }
  }

  package subscript(id: PictureID) -> UInt32? {
    get { colors[id.rawValue] == Self.absent ? nil : colors[id.rawValue] }
    set { colors[id.rawValue] = newValue ?? Self.absent }
  }
}
