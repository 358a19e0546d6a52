import GalleryModel

/// Where to look to see what an edit did: at the pictures that it left in view, or at the place of
/// those that it took away.
package struct Focus: Sendable {
  package let gallery: GalleryID
  package let pictures: [PictureID]

  /// Nil if there is nothing to see in any live gallery.
  package init?(on effect: Effect, in library: Snapshot) throws {
    let live = try effect.pictures.filter { try library.pictures.liveTile($0) != nil }
    let firstPlace = try (live.first ?? effect.pictures.first).flatMap(library.pictures.place(of:))
    guard let gallery = effect.gallery ?? firstPlace?.gallery,
      try library.galleries.lifecycle(of: gallery) == .live
    else { return nil }
    self.gallery = gallery
    if live.isEmpty, let firstPlace, let next = try library.pictures.successor(of: firstPlace) {
      pictures = [next]
    } else {
      pictures = live
    }
  }
}
