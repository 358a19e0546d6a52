/// A change to a library. Edits name IDs, never indices, and pass over what has gone meanwhile.
/// Applying one gives its inverse.
package enum Edit: Equatable, Sendable {
  /// Saves the places of pictures that are still to be loaded.
  case add([Arrival], to: Destination)
  /// Puts pictures side by side, in the order given.
  case move([PictureID], to: Destination)
  /// Returns pictures to exact places.
  case put([Place])
  /// Trashed pictures keep their place for `restore`. One that is still loading is cancelled instead.
  case trash([PictureID])
  case restore([PictureID])
  /// Pictures that have not loaded are left out.
  case copy([PictureID], to: Destination, allowsDuplicates: Bool)
  /// Puts pictures side by side: it moves those that are in the destination's gallery, and copies
  /// the others.
  case moveOrCopy([PictureID], to: Destination)
  /// The inverse of `copy`. It hides the copies without leaving them in the trash.
  case undoCopies([PictureID])
  /// A blank title leaves the title as it is.
  case describe(PictureID, PicturePatch)
  /// Sorts some of a gallery's pictures among their own places, or all of them for nil.
  case sort([PictureID]?, in: GalleryID, by: PictureOrder)
  /// The second picture takes the first one's place and texts, and the first goes to the trash.
  case replace(PictureID, with: PictureID)

  /// Adds live pictures to the end of the shelf. They stay in their galleries.
  case shelve([PictureID])
  /// Takes pictures off the shelf, or all of them for nil.
  case unshelve([PictureID]?)
  /// The inverse of `unshelve`.
  case reshelve([ShelfPlace])

  /// A nil name takes the next free "Gallery N", and a nil anchor is the end of the list.
  case createGallery(name: String?, before: GalleryID?)
  /// The inverse of `createGallery`. The gallery is left in the trash only if it has pictures.
  case undoGallery(GalleryID)
  case renameGallery(GalleryID, String)
  case moveGallery(GalleryID, before: GalleryID?)
  case trashGallery(GalleryID)
  case restoreGallery(GalleryID)

  /// Applies all of the edits in order, or none.
  case sequence([Edit])

  /// The inverse of an edit that changed nothing.
  package static let nothing: Edit = .sequence([])

  /// Whether the edit is a step towards getting disk space back, which must work on a full disk.
  package var isTrashing: Bool {
    switch self {
    case .trash, .trashGallery: true
    default: false
    }
  }
}
