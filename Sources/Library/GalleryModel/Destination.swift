/// Something in a gallery's order, in front of which pictures can go. The end of one section is the
/// place in front of the next one's heading.
package enum Anchor: Hashable, Sendable {
  case picture(PictureID)
  case heading(SectionID)
}

/// Where an edit puts pictures: a container, and a place in it.
package struct Destination: Equatable, Sendable {
  /// The store finds or makes the container inside the edit's transaction.
  package enum Container: Equatable, Sendable {
    case gallery(GalleryID)
    /// The live gallery of this name or path, which is made at the end of the list if there is none.
    case galleryNamed(String)
    /// A gallery that is made for the pictures.
    case newGallery(at: GalleryPlace)

    /// The gallery, if it is known before the edit is applied.
    package var gallery: GalleryID? {
      if case .gallery(let id) = self { id } else { nil }
    }
  }

  package let container: Container
  /// Nil, or an anchor that is not in the container, means the end.
  package let anchor: Anchor?

  package init(_ container: Container, at anchor: Anchor? = nil) {
    self.container = container
    self.anchor = anchor
  }

  package init(_ gallery: GalleryID, at anchor: Anchor?) {
    self.init(.gallery(gallery), at: anchor)
  }

  package init(_ gallery: GalleryID, before picture: PictureID? = nil) {
    self.init(gallery, at: picture.map(Anchor.picture))
  }
}
