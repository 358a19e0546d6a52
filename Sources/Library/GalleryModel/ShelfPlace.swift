/// Where a picture lies on the shelf. Lower positions come first.
package struct ShelfPlace: Equatable, Sendable {
  package let picture: PictureID
  package let position: Int64

  package init(picture: PictureID, position: Int64) {
    self.picture = picture
    self.position = position
  }
}
