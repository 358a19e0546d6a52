import DragDrop
import GalleryModel

/// What a drag from the grid carries, and how it looks.
@MainActor
final class GridDragSource: CollectionDragDelegate {
  private unowned let grid: Grid

  init(grid: Grid) {
    self.grid = grid
  }

  func collectionView(_ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    guard let grabbed = id.picture else { return [] }
    let drag = PictureDrag(from: grid.contents.scope, session: grid.session)
    session.localContext = drag
    let ids: [PictureID] = grid.selection.ids.contains(grabbed) ? grid.selectedIDs : [grabbed]
    let original: Original? = ids.count == 1 ? grid.session.details[grabbed]?.original : nil
    return ids.map { drag.item(for: $0, withBytesOf: original) }
  }

  func collectionView(_ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect)
    -> DragPreviewParameters
  {
    let facts: PictureFacts? = id.picture.flatMap { grid.session.details[$0] }?.original?.facts
    return DragPreviewParameters(
      visibleRect: grid.pictureFrame(facts, in: bounds), cornerRadius: Grid.cornerRadius,
      backgroundColor: facts?.backdropColor ?? facts?.averageColor)
  }

  /// A placeholder or a failed download has nothing to give to another application.
  func collectionView(
    _ view: CollectionView, dragSessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool {
    session.items.allSatisfy { item in
      (item.localObject as? PictureID).flatMap { grid.session.details[$0] }.map {
        $0.state != .ready
      } ?? false
    }
  }

  func collectionView(_ view: CollectionView, dragSessionWillBegin session: DragSession) {
    grid.cancelPress()
    if session.items.count == 1, let id = session.items[0].localObject as? PictureID {
      grid.selection = Selection([id])
    }
  }

  func collectionView(_ view: CollectionView, itemsForAddingTo session: DragSession, at id: SlotID)
    -> [DragItem]
  {
    guard let picture = id.picture, let drag = session.localContext as? PictureDrag else {
      return []
    }
    grid.selection.replace(with: grid.selection.ids.union([picture]))
    return [drag.item(for: picture)]
  }
}

extension Grid {
  package static let cornerRadius: Double = 6

  /// A cell without its caption.
  package func pictureArea(of cell: Rect) -> Rect {
    Rect(x: cell.x, y: cell.y, width: cell.width, height: max(cell.height - captionHeight, 1))
  }

  /// Where a picture is drawn in its cell: all of it, unless its shape is too extreme for a cell.
  package func pictureFrame(_ facts: PictureFacts?, in cell: Rect) -> Rect {
    let bounds: Rect = pictureArea(of: cell)
    guard let facts else { return bounds }
    let fitted: Rect = bounds.fitting(aspectRatio: Double(facts.aspectRatio))
    // Cells lie on whole points, so a picture that fits is up to a point or two off.
    let fills: Bool = fitted.width * fitted.height > bounds.width * bounds.height * 0.96
    return fills
      ? bounds
      : Rect(center: fitted.center, width: max(fitted.width, 2), height: max(fitted.height, 2))
  }
}
