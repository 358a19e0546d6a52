/// What must hold for one of a window's actions to be enabled.
package enum Requirement {
  case nothing
  /// The grid shows at least one picture.
  case pictures
  /// The grid shows a gallery that is not a smart one.
  case gallery
  /// The grid shows a gallery in the user's own order, which no ranking has replaced.
  case ownOrder
  /// The grid shows the duplicates, and some are selected.
  case duplicates
  /// The grid shows a gallery, smart or not.
  case anyGallery
  /// The grid shows what the model has found of a subject.
  case subject
  case smartGallery
  /// The grid shows a gallery that lies inside another.
  case nestedGallery
  /// The grid shows a gallery that has others inside it.
  case parentGallery
  /// The grid shows a gallery whose cover has been chosen.
  case chosenCover
  case tag
  /// A query is typed, and has no wrong term.
  case savableQuery

  /// The cursor is on a heading, or on a picture in a section.
  case section
  /// There is a `section`, and no filter.
  case foldableSection
  /// The grid shows a whole gallery that has sections.
  case sections
  /// Pictures are selected in a gallery, or the cursor is on a heading.
  case movable
  /// Live pictures are selected, or the cursor is on a heading.
  case nameable
  /// Exactly one picture of the gallery on screen is selected, and it has loaded.
  case possibleCover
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
  /// The viewer is open.
  case viewer
  case comparison
  /// Exactly one live picture is selected, and it has loaded.
  case croppablePicture
  /// The picture at the cursor is selected, and has adjustments.
  case adjustedPicture
  case soleAdjustedPicture
  /// Live pictures are selected: several, or one that has adjustments.
  case revertibleSelection
  /// The picture at the cursor has loaded.
  case viewablePicture
  case presentation
  /// A board is shown, and the viewer is not open over it.
  case board
  /// Pictures, notes or a frame are selected on the board.
  case boardSelection
  case noteSelection
  /// A gallery is shown, or else one live picture is selected that has loaded.
  case reference
}
