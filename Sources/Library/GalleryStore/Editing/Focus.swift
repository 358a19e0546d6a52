import GalleryModel

/// Where to look to see what an edit did: at the pictures that it left in view, or at the place of
/// those that it took away.
package struct Focus: Sendable {
  package let gallery: GalleryID
  package let pictures: [PictureID]
  /// The heading to look at, if the edit was about a section.
  package let section: SectionID?
  /// Whether only marks changed, which can be seen wherever the pictures are listed.
  package let isAboutMarks: Bool
  /// Whether only the board changed, which cannot be seen in the grid.
  package let isAboutBoard: Bool

  /// Nil if there is nothing to see in any live gallery.
  package init?(on effect: Effect, in library: Snapshot) throws {
    let live = try effect.pictures.pages.flatMap(library.batches.live)
    let firstPlace = try (live.first ?? effect.pictures.first).flatMap(library.pictures.place(of:))
    let section = try effect.section.flatMap { try library.sections[$0] }
    let board: GalleryID? = if case .place(_, let gallery) = effect.inverse { gallery } else { nil }
    guard let gallery = board ?? effect.gallery ?? section?.gallery ?? firstPlace?.gallery,
      try library.galleries.lifecycle(of: gallery) == .live
    else { return nil }
    self.gallery = gallery
    self.section = section?.id
    isAboutBoard = board != nil
    isAboutMarks = if case .remark = effect.inverse { true } else { false }
    if live.isEmpty, let firstPlace, let next = try library.pictures.successor(of: firstPlace) {
      pictures = [next]
    } else {
      pictures = live
    }
  }
}
