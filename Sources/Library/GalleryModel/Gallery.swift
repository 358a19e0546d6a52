package struct GalleryID: Hashable, Sendable {
  package let rawValue: Int64

  package init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// A named sequence of pictures.
package struct Gallery: Equatable, Sendable {
  package let id: GalleryID
  package var name: String
  /// Pictures that are loading or have failed count too.
  package var count: Int
  /// Its first picture that is ready.
  package var cover: PictureID?

  package init(id: GalleryID, name: String, count: Int, cover: PictureID?) {
    self.cover = cover
    self.id = id
    self.name = name
    self.count = count
  }
}
