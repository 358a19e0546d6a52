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
    guard !selection.contents.isPartial else { return [] }
    if let section = id.section { return items(forHeading: section, in: session) }
    guard let grabbed = id.picture else { return [] }
    let drag = PictureDrag(session, from: selection.contents, handOut: handOuts.begin())
    guard selection.contains(grabbed), selection.count > 1 else { return [drag.item(for: grabbed)] }
    return drag.items(for: selection.value.ids, grabbed: grabbed, in: session)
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
    func isUnready(_ item: DragItem) -> Bool {
      guard let id = item.localObject as? PictureID, let picture = details[id] else { return false }
      return picture.state != .ready
    }
    // The first test spares nearly every drag the making of its deferred items.
    return session.madeItems.allSatisfy(isUnready) && session.items.allSatisfy(isUnready)
  }

  func collectionView(_ view: CollectionView, dragSessionWillBegin session: DragSession) {
    willBegin()
    if session.itemCount == 1, let id = session.items[0].localObject as? PictureID {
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
    selection.value.replace(with: PictureSet(session.pictureIDs() + [picture]))
    return [drag.item(for: picture)]
  }

  /// A heading is dragged with its pictures.
  private func items(forHeading id: SectionID, in session: DragSession) -> [DragItem] {
    guard id.isStored, let entry = selection.contents.outline[id] else { return [] }
    session.companions = selection.contents.slots(under: entry).map(\.id)
    return [DragItem(entry.section, handOut: handOuts.begin())]
  }
}
