import GalleryModel

/// Tells which requirements one window meets now.
@MainActor
package struct Availability {
  let selection: SelectionModel
  let details: PictureDetails
  let galleries: GalleryIndex
  let shelf: Shelf
  let finding: Finding
  let viewer: Viewer
  let slideshow: Slideshow
  let board: BoardModel

  package func meets(_ requirement: Requirement) -> Bool {
    let source = selection.contents.source
    let canReorder = selection.contents.canReorder
    return switch requirement {
    case .nothing: true
    case .pictures: selection.contents.pictureCount > 0
    case .gallery: source.gallery != nil
    case .ownOrder: canReorder
    case .subject: selection.contents.subjectSearch == .done
    case .duplicates: source == .duplicates && hasSelection
    case .anyGallery: source.anyGallery != nil
    case .smartGallery: source.smartGallery != nil
    case .nestedGallery: shownGallery?.parent != nil
    case .parentGallery: source.gallery.map(galleries.tree.hasChildren) ?? false
    case .chosenCover: shownGallery?.chosenCover != nil
    case .savableQuery: finding.canSave
    case .tag: source.tag != nil

    case .section: selection.section != nil
    case .foldableSection: selection.section != nil && !source.isFiltered
    case .sections: !source.isFiltered && !selection.contents.sections.isEmpty
    case .movable: (hasSelection && canReorder) || selection.focusedHeading != nil
    case .nameable: meets(.liveSelection) || selection.focusedHeading != nil
    case .possibleCover: source.gallery != nil && selection.solePicture?.original != nil
    case .selection: hasSelection
    case .reorderableSelection: hasSelection && canReorder
    case .liveSelection: hasSelection && !source.holdsTrash
    case .trashedSelection: hasSelection && source.holdsTrash
    case .shelfSelection: hasSelection && source == .shelf
    case .shelvableSelection: hasSelection && source != .shelf && !source.holdsTrash
    case .filledShelf: shelf.count > 0
    case .placeableShelf: shelf.count > 0 && canReorder
    case .filledTrash:
      source.holdsTrash && !(selection.contents.isEmpty && galleries.trashed.isEmpty)
    case .failedPicture: hasSelection && !source.holdsTrash && pictureAtCursor?.state == .failed
    case .missingOriginal: hasSelection && pictureAtCursor?.original.map(details.isMissing) == true
    case .readyPicture: selection.solePicture?.original != nil
    case .webPage: selection.solePicture?.webPage != nil
    case .viewer: viewer.current != nil
    case .soleAdjustedPicture: selection.solePicture?.image?.isAdjusted == true
    case .comparison: viewer.comparison != nil
    case .croppablePicture: meets(.readyPicture) && !source.holdsTrash
    case .adjustedPicture: hasSelection && pictureAtCursor?.image?.isAdjusted == true
    case .revertibleSelection:
      !source.holdsTrash && (selection.count > 1 || meets(.adjustedPicture))
    case .viewablePicture: pictureAtCursor?.original != nil
    case .presentation: slideshow.isRunning
    case .board: board.choice.isShown && viewer.current == nil
    case .boardSelection:
      meets(.board) && (hasSelection || selection.focusedHeading != nil || board.selection.hasNotes)
    case .reference: meets(.anyGallery) || meets(.croppablePicture)
    case .noteSelection: meets(.board) && board.selection.hasNotes
    }
  }

  private var shownGallery: Gallery? {
    selection.contents.source.anyGallery.flatMap { galleries[$0] }
  }

  private var hasSelection: Bool { selection.count > 0 }
  private var pictureAtCursor: Picture? { selection.cursor.flatMap { details[$0] } }
}
