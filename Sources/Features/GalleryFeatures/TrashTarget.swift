import DragDrop
import Observation

/// The trash as a destination: it takes Salon's own pictures, sections, galleries, tags and notes, and
/// forbids everything else.
@MainActor @Observable
package final class TrashTarget: DropInteractionDelegate {
  package enum State: Equatable {
    case resting
    /// A drag that it would take has begun.
    case inviting
    /// A drag is over the trash, with this number of items.
    case hovered(count: Int)
    /// A tag is over the trash.
    case hoveredByTag
    case forbidding
    /// The pictures are shrinking into it.
    case swallowing
  }

  package let interaction: DropInteraction = DropInteraction()

  /// Where dropped pictures fly to, in the trash button's coordinates. Only the view knows.
  @ObservationIgnored package var iconFrame: @MainActor () -> Rect? = { nil }

  private let router: DragDropRouter
  private let pictures: PictureCommands
  private let galleries: GalleryCommands
  private let sections: SectionCommands
  private let marks: MarkCommands
  private let board: BoardCommands
  /// The state while a drag is over the trash or has been dropped on it.
  private var engaged: State?

  init(
    router: DragDropRouter, pictures: PictureCommands, galleries: GalleryCommands,
    sections: SectionCommands, marks: MarkCommands, board: BoardCommands
  ) {
    self.board = board
    self.sections = sections
    self.marks = marks
    self.router = router
    self.pictures = pictures
    self.galleries = galleries
    interaction.delegate = self
  }

  package var state: State {
    if let engaged { return engaged }
    guard let drag = router.activeDrag, !drag.isKeyboardDriven, let drop = drag.dropSession
    else { return .resting }
    return takes(drop) ? .inviting : .resting
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate drop: DropSession)
    -> DropProposal
  {
    let hovered: State = drop.tag == nil ? .hovered(count: drop.itemCount) : .hoveredByTag
    engaged = takes(drop) ? hovered : .forbidding
    return DropProposal(takes(drop) ? .move : .forbidden, prefersFullSizePreview: false)
  }

  package func dropInteraction(_ interaction: DropInteraction, sessionDidExit drop: DropSession) {
    engaged = nil
  }

  package func dropInteraction(_ interaction: DropInteraction, performDrop drop: DropSession) {
    engaged = .swallowing
    if let gallery = drop.galleryID {
      galleries.trash(gallery)
    } else if let section = drop.section {
      sections.trash(section)
    } else if let tag = drop.tag {
      marks.deleteTag(tag.name)
    } else if !drop.noteKeys.isEmpty {
      board.remove(drop.noteKeys)
    } else {
      let ids = drop.pictureIDs
      pictures.trash(ids, copies: drop.pictureDrag?.otherCopies(of: ids) ?? [])
    }
  }

  package func dropInteraction(_ interaction: DropInteraction, frameForDropping item: DragItem)
    -> Rect?
  {
    iconFrame()
  }

  package func dropInteraction(_ interaction: DropInteraction, concludeDrop drop: DropSession) {
    engaged = nil
  }

  private func takes(_ drop: DropSession) -> Bool {
    drop.galleryID != nil || drop.section != nil || drop.tag != nil
      || drop.noteKeys.contains { board.shown.restingScene?[$0] != nil }
      || drop.pictureDrag?.origin.holdsTrash == false
  }
}
