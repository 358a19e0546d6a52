import GalleryModel

/// What must hold for one of a window's actions to be enabled.
package enum Requirement {
  case nothing
  /// The grid shows a gallery, in the user's own order.
  case gallery
  case selection
  case reorderableSelection
  case liveSelection
  case trashedSelection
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

/// Tells which requirements one window meets now.
@MainActor
package struct Availability {
  let selection: SelectionModel
  let details: PictureDetails
  let galleries: GalleryIndex

  package func meets(_ requirement: Requirement) -> Bool {
    let source = selection.contents.source
    return switch requirement {
    case .nothing: true
    case .gallery: source.canReorder
    case .selection: hasSelection
    case .reorderableSelection: hasSelection && source.canReorder
    case .liveSelection: hasSelection && !source.holdsTrash
    case .trashedSelection: hasSelection && source.holdsTrash
    case .filledTrash:
      source.holdsTrash && !(selection.contents.isEmpty && galleries.trashed.isEmpty)
    case .failedPicture: hasSelection && !source.holdsTrash && pictureAtCursor?.state == .failed
    case .missingOriginal: hasSelection && pictureAtCursor?.original.map(details.isMissing) == true
    case .readyPicture: selection.solePicture?.original != nil
    case .webPage: selection.solePicture?.webPage != nil
    }
  }

  private var hasSelection: Bool { selection.count > 0 }
  private var pictureAtCursor: Picture? { selection.cursor.flatMap { details[$0] } }
}
