/// Exactly where a picture stands or stood.
package struct Place: Equatable, Sendable {
  package let picture: PictureID
  package let gallery: GalleryID
  package let key: OrderKey

  package init(picture: PictureID, gallery: GalleryID, key: OrderKey) {
    self.picture = picture
    self.gallery = gallery
    self.key = key
  }
}
