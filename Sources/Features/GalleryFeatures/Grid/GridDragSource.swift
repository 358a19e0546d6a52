import DragDrop
import GalleryModel

/// What a drag from the grid carries, and how it looks.
@MainActor
final class GridDragSource: CollectionDragDelegate {
  private let selection: SelectionModel
  private let viewport: GridViewport
  /// Called when a drag takes over a press, which must then not become a click.
  private let willBegin: @MainActor () -> Void
  private let details: PictureDetails
  private let handOuts: HandOuts

  init(
    selection: SelectionModel, viewport: GridViewport, details: PictureDetails, handOuts: HandOuts,
    willBegin: @escaping @MainActor () -> Void
  ) {
    self.selection = selection
    self.viewport = viewport
    self.willBegin = willBegin
    self.details = details
    self.handOuts = handOuts
  }

  func collectionView(_ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    if let section = id.section { return items(forHeading: section, in: session) }
    guard let grabbed = id.picture else { return [] }
    let drag = PictureDrag(session, from: selection.contents, handOut: handOuts.begin())
    return (selection.contains(grabbed) ? selection.orderedIDs : [grabbed]).map(drag.item)
  }

  func collectionView(_ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect)
    -> DragPreviewParameters
  {
    if let section = id.section.flatMap({ selection.contents.outline[$0] })?.section {
      return DragPreviewParameters(
        name: section.name, in: bounds, inset: 18, height: viewport.geometry.headingHeight,
        isMirrored: viewport.isMirrored)
    }
    let facts = id.picture.flatMap { details[$0] }?.image?.facts
    return DragPreviewParameters(
      picture: facts, visibleRect: viewport.geometry.pictureFrame(facts, in: bounds))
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
    willBegin()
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
    // A finger can hold a picture that is not selected.
    selection.value.replace(with: Set(session.items.pictureIDs + [picture]))
    return [drag.item(for: picture)]
  }

  /// A heading is dragged with its pictures.
  private func items(forHeading id: SectionID, in session: DragSession) -> [DragItem] {
    guard id.isStored, let entry = selection.contents.outline[id] else { return [] }
    session.companions = selection.contents.slots(under: entry).map(\.id)
    return [DragItem(entry.section, handOut: handOuts.begin())]
  }
}
