/// What must hold for one of a window's actions to be enabled.
package enum Requirement {
  case nothing
  /// The grid shows a gallery, in the user's own order.
  case gallery
  case selection
  case reorderableSelection
  case liveSelection
  case trashedSelection
  /// The grid shows the shelf, and pictures on it are selected.
  case shelfSelection
  /// Live pictures are selected, elsewhere than on the shelf.
  case shelvableSelection
  case filledShelf
  /// The shelf holds something, and the grid shows a gallery.
  case placeableShelf
  /// The grid shows the trash, and that holds something.
  case filledTrash
  /// The cursor is on a picture that failed to load.
  case failedPicture
  /// The cursor is on a picture whose original is missing.
  case missingOriginal
  /// Exactly one picture is selected, and it has loaded.
  case readyPicture
  /// Exactly one picture is selected, and it came from the web.
  case webPage
}
