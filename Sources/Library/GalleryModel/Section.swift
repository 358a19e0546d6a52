/// Never reused within a library.
package struct SectionID: Hashable, Sendable {
  /// The IDs of headings that a query makes start here, where no stored one comes.
  fileprivate static let firstMade: Int64 = 1 << 40

  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }

  /// False for the headings that a query makes, which cannot be edited.
  package var isStored: Bool { rawValue < Self.firstMade }
}

/// A heading in a gallery's order. Its pictures are those between it and the next heading, so those
/// in front of the first heading are in no section.
package struct Section: Equatable, Sendable {
  /// What a heading stands for. Only a gallery's own is stored, and can be edited.
  package enum Kind: Sendable {
    case own
    /// The results that show a query's words without having them in any text.
    case subject
    /// A group of near copies.
    case same, probable
  }

  package let id: SectionID
  package let gallery: GalleryID
  /// The heading's place among the keys of the gallery's pictures.
  package var key: OrderKey
  package var name: String
  package var isFolded: Bool

  package private(set) var kind: Kind = .own

  package init(id: SectionID, gallery: GalleryID, key: OrderKey, name: String, isFolded: Bool) {
    self.id = id
    self.gallery = gallery
    self.key = key
    self.name = name
    self.isFolded = isFolded
  }

  /// A heading that a query makes. `number` tells it from the others in its list.
  package init(_ kind: Kind, number: Int64 = 0) {
    self.init(
      id: SectionID(SectionID.firstMade + number), gallery: GalleryID(0), key: OrderKey(bytes: []),
      name: "", isFolded: false)
    self.kind = kind
  }
}
