/// Where an edit puts pictures: a container, and a place in it.
package struct Destination: Equatable, Sendable {
  /// The store finds or makes the container inside the edit's transaction.
  package enum Container: Equatable, Sendable {
    case gallery(GalleryID)
    /// The live gallery of this name, which is made at the end of the list if there is none.
    case galleryNamed(String)
    /// A gallery that is made for the pictures, in front of another or at the end of the list.
    case newGallery(before: GalleryID?)

    /// The gallery, if it is known before the edit is applied.
    package var gallery: GalleryID? {
      if case .gallery(let id) = self { id } else { nil }
    }
  }

  package let container: Container
  /// Nil, or a picture that is not in the container, means the end.
  package let before: PictureID?

  package init(_ container: Container, before: PictureID? = nil) {
    self.container = container
    self.before = before
  }

  package init(_ gallery: GalleryID, before: PictureID? = nil) {
    self.init(.gallery(gallery), before: before)
  }
}
