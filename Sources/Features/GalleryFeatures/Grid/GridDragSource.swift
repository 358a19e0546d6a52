import DragDrop
import GalleryModel

/// What a drag from the grid carries, and how it looks.
@MainActor
final class GridDragSource: CollectionDragDelegate {
  private let selection: SelectionModel
  private let viewport: GridViewport
  private let pointer: GridPointer
  private let details: PictureDetails
  private let handOuts: HandOuts

  init(
    selection: SelectionModel, viewport: GridViewport, pointer: GridPointer,
    details: PictureDetails, handOuts: HandOuts
  ) {
    self.selection = selection
    self.viewport = viewport
    self.pointer = pointer
    self.details = details
    self.handOuts = handOuts
  }

  func collectionView(_ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    guard let grabbed = id.picture else { return [] }
    let drag = PictureDrag(from: selection.contents.source, handOut: handOuts.begin())
    session.localContext = drag
    let ids = selection.contains(grabbed) ? selection.orderedIDs : [grabbed]
    let original = ids.count == 1 ? details[grabbed]?.original : nil
    return ids.map { drag.item(for: $0, withBytesOf: original) }
  }

  func collectionView(_ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect)
    -> DragPreviewParameters
  {
    let facts = id.picture.flatMap { details[$0] }?.original?.facts
    return DragPreviewParameters(
      visibleRect: viewport.geometry.pictureFrame(facts, in: bounds),
      cornerRadius: CellGeometry.cornerRadius,
      backgroundColor: facts?.backdropColor ?? facts?.averageColor)
  }

  /// A placeholder or a failed download has nothing to give to another application.
  func collectionView(
    _ view: CollectionView, dragSessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool {
    session.items.allSatisfy { item in
      guard let id = item.localObject as? PictureID, let picture = details[id] else { return false }
      return picture.state != .ready
    }
  }

  func collectionView(_ view: CollectionView, dragSessionWillBegin session: DragSession) {
    pointer.cancelPress()
    if session.items.count == 1, let id = session.items[0].localObject as? PictureID {
      selection.value = Selection([id])
    }
  }

  func collectionView(_ view: CollectionView, itemsForAddingTo session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    guard let picture = id.picture, let drag = session.localContext as? PictureDrag else {
      return []
    }
    selection.value.replace(with: selection.value.ids.union([picture]))
    return [drag.item(for: picture)]
  }
}
