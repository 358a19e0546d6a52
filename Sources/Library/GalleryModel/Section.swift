/// Never reused within a library.
package struct SectionID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// A heading in a gallery's order. Its pictures are those between it and the next heading, so those
/// in front of the first heading are in no section.
package struct Section: Equatable, Sendable {
  package let id: SectionID
  package let gallery: GalleryID
  /// The heading's place among the keys of the gallery's pictures.
  package var key: OrderKey
  package var name: String
  package var isFolded: Bool

  package init(id: SectionID, gallery: GalleryID, key: OrderKey, name: String, isFolded: Bool) {
    self.id = id
    self.gallery = gallery
    self.key = key
    self.name = name
    self.isFolded = isFolded
  }
}
