/// Never reused within a library.
package struct GalleryID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// A named sequence of pictures, or a saved query.
package struct Gallery: Equatable, Sendable {
  package let id: GalleryID
  package let name: String
  /// Nil at the top level.
  package let parent: GalleryID?
  /// The gallery's place among its siblings.
  package let position: OrderKey
  package let lifecycle: Lifecycle
  /// Microseconds since 1970, while it is in the trash.
  package let trashedAt: Int64?
  /// The ancestor that it went to the trash with, and comes back with.
  package let trashedWith: GalleryID?
  /// The number of its own live pictures, including those that are loading or have failed.
  package let count: Int
  /// The chosen cover while that is in the gallery, and else the first picture that is ready.
  package let cover: PictureID?
  package let chosenCover: PictureID?
  /// What a smart gallery shows. It has no pictures of its own, and no galleries inside it.
  package let query: String?

  package init(
    id: GalleryID, name: String, parent: GalleryID?, position: OrderKey, lifecycle: Lifecycle,
    trashedAt: Int64?, trashedWith: GalleryID?, count: Int, cover: PictureID?,
    chosenCover: PictureID?, query: String?
  ) {
    self.id = id
    self.name = name
    self.parent = parent
    self.position = position
    self.lifecycle = lifecycle
    self.trashedAt = trashedAt
    self.trashedWith = trashedWith
    self.count = count
    self.cover = cover
    self.chosenCover = chosenCover
    self.query = query
  }

  package var isSmart: Bool { query != nil }
}

/// Where a gallery stands in the tree of galleries.
package struct GalleryPlace: Equatable, Sendable {
  /// The end of the top level.
  package static let end: GalleryPlace = GalleryPlace()

  package let parent: GalleryID?
  /// The sibling that follows it. Nil is the end.
  package let before: GalleryID?

  package init(in parent: GalleryID? = nil, before: GalleryID? = nil) {
    self.parent = parent
    self.before = before
  }
}
