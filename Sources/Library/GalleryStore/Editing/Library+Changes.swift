import GalleryModel

/// How a list that was right before an edit is made right again.
package enum TileChange: Sendable {
  /// Take `removed` out of every list, then insert each of `placed`, in order.
  case some(removed: [PictureID], placed: [PlacedTile])
  /// So much changed that the lists are given whole.
  case all([GalleryID: [Tile]])

  package var isWhole: Bool {
    if case .all = self { true } else { false }
  }
}

package struct PlacedTile: Sendable {
  package let tile: Tile
  package let gallery: GalleryID
  package let before: PictureID?
}

extension Library {
  /// Beyond this many pictures, reading a whole gallery is the cheaper way.
  static let mostSingleChanges: Int = 64

  /// Where the pictures that an edit touched stand now, for those who show `galleries`.
  package func change(of ids: [PictureID], in galleries: Set<GalleryID>) throws -> TileChange {
    guard ids.count <= Self.mostSingleChanges else { return try allTiles(in: galleries) }
    return try read {
      let places: [Place] = try Set(ids).compactMap(place(of:)).sorted { $0.key > $1.key }
      return .some(removed: ids, placed: try places.compactMap(placedTile))
    }
  }

  package func allTiles(in galleries: Set<GalleryID>) throws -> TileChange {
    try read {
      .all(Dictionary(uniqueKeysWithValues: try galleries.map { ($0, try tiles(in: $0)) }))
    }
  }

  /// Where to look to see what an edit did: at the pictures it left in view, or at the place of
  /// those that it took away.
  package func focus(of effect: Effect) throws -> (gallery: GalleryID, pictures: [PictureID])? {
    try read {
      let live: [(id: PictureID, gallery: GalleryID)] = try effect.pictures.compactMap { id in
        try database.first("SELECT gallery FROM pictures WHERE id = ? AND trashed_at IS NULL", id) {
          (id, $0.galleryID(0))
        }
      }
      let taken: Place? = try effect.pictures.first.flatMap(place(of:))
      guard let gallery = effect.gallery ?? live.first?.gallery ?? taken?.gallery,
        try isLive(gallery)
      else { return nil }
      guard live.isEmpty, let taken else { return (gallery, live.map(\.id)) }
      return (gallery, try successor(of: taken.picture).map { [$0] } ?? [])
    }
  }

  /// The first picture after `id`'s place that is not in the trash.
  private func successor(of id: PictureID) throws -> PictureID? {
    try place(of: id).flatMap { place in
      try database.first(
        """
        SELECT id FROM pictures WHERE gallery = ? AND position > ? AND trashed_at IS NULL
        ORDER BY position LIMIT 1
        """, place.gallery, place.key
      ) { $0.pictureID(0) }
    }
  }

  private func placedTile(at place: Place) throws -> PlacedTile? {
    let tile: Tile? = try database.first(
      "SELECT \(Self.tileColumns) FROM pictures WHERE id = ? AND trashed_at IS NULL", place.picture,
      read: Self.tile)
    return try tile.map {
      PlacedTile(tile: $0, gallery: place.gallery, before: try successor(of: place.picture))
    }
  }
}
