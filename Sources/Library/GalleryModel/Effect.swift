/// What an edit did.
package struct Effect: Sendable {
  package var inverse: Edit
  /// Every picture that was added, moved, trashed, restored or changed.
  package var pictures: [PictureID]
  /// The gallery that was made or brought back.
  package var gallery: GalleryID?
  /// The section that was made, named or moved.
  package var section: SectionID?

  package init(
    inverse: Edit = .nothing, pictures: [PictureID] = [], gallery: GalleryID? = nil,
    section: SectionID? = nil
  ) {
    self.inverse = inverse
    self.pictures = pictures
    self.gallery = gallery
    self.section = section
  }

  /// The effect of several edits, one after another.
  package init(_ steps: [Effect]) {
    let inverses = steps.reversed().map(\.inverse).filter { $0 != .nothing }
    inverse = inverses.count == 1 ? inverses[0] : .sequence(inverses)
    let lists = steps.map(\.pictures).filter { !$0.isEmpty }
    // A single list can be very long, and is shared rather than copied.
    pictures = lists.count == 1 ? lists[0] : lists.flatMap { $0 }
    gallery = steps.compactMap(\.gallery).last
    section = steps.compactMap(\.section).last
  }

  package var changedAnything: Bool { inverse != .nothing }
}
