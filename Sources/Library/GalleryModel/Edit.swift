/// A change to a library. Edits name IDs, never indices, and pass over what has gone meanwhile.
/// Applying one gives its inverse. For a destination, `before: nil` is the end.
package enum Edit: Equatable, Sendable {
  /// Saves the places of pictures that are still to be loaded.
  case add([Arrival], to: GalleryID, before: PictureID?)
  /// Puts pictures side by side, in the order given.
  case move([PictureID], to: GalleryID, before: PictureID?)
  /// Returns pictures to exact places.
  case put([Place])
  /// Trashed pictures keep their place, and `restore` brings them back to it.
  case trash([PictureID])
  case restore([PictureID])
  /// Takes copies back without leaving them in the trash. `restore` makes them again.
  case retract([PictureID])
  case copy([PictureID], to: GalleryID, before: PictureID?, allowsDuplicates: Bool)
  /// Nil, or an empty title, leaves a text as it is.
  case describe(PictureID, title: String?, note: String?)
  /// Nil is the whole gallery.
  case sort([PictureID]?, in: GalleryID, by: PictureOrder)
  case replace(PictureID, with: PictureID)

  /// A nil name takes the next free "Gallery N".
  case createGallery(name: String?, before: GalleryID?)
  case renameGallery(GalleryID, String)
  case moveGallery(GalleryID, before: GalleryID?)
  case trashGallery(GalleryID)
  /// Takes a new gallery back. It is left in the trash only if it has pictures.
  case retractGallery(GalleryID)
  case restoreGallery(GalleryID)

  /// All or nothing, in order. An empty sequence is the inverse of an edit that changed nothing.
  case sequence([Edit])

  package static let nothing: Edit = .sequence([])
}

/// A picture that is on its way.
package struct Arrival: Equatable, Sendable {
  package let title: String
  package let source: String?
  package let page: String?
  /// How to fetch it, in the importer's own words. It is kept so that a restart can go on.
  package let plan: String
  /// The placeholder's shape.
  package var aspectRatio: Float = Tile.loadingAspectRatio

  package init(title: String, source: String?, page: String?, plan: String) {
    self.title = title
    self.source = source
    self.page = page
    self.plan = plan
  }
}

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
