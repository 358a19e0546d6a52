/// Never reused within a library.
package struct GalleryID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// A named sequence of pictures.
package struct Gallery: Equatable, Sendable {
  package let id: GalleryID
  package let name: String
  /// The gallery's place in the list of galleries.
  package let position: OrderKey
  package let lifecycle: Lifecycle
  /// Microseconds since 1970, while it is in the trash.
  package let trashedAt: Int64?
  /// The number of live pictures, including those that are loading or have failed.
  package let count: Int
  /// The gallery's first picture that is ready.
  package let cover: PictureID?

  package init(
    id: GalleryID, name: String, position: OrderKey, lifecycle: Lifecycle, trashedAt: Int64?,
    count: Int, cover: PictureID?
  ) {
    self.id = id
    self.name = name
    self.position = position
    self.lifecycle = lifecycle
    self.trashedAt = trashedAt
    self.count = count
    self.cover = cover
  }
}
