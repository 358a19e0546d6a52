/// The callbacks of a collection as a source, in the order in which they come.
@MainActor
public protocol CollectionDragDelegate: AnyObject {
  /// Give the items in display order, each with its `sourceID`. No items means no drag. It may be
  /// asked without a drag following, so change nothing but the session here.
  func collectionView(
    _ view: CollectionView, itemsForBeginning session: DragSession, at id: SlotID
  ) -> [DragItem]
  /// The default shows the whole cell, whose bounds are given.
  func collectionView(
    _ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect
  ) -> DragPreviewParameters
  /// Whether a destination may move the items. The default is true.
  func collectionView(_ view: CollectionView, dragSessionAllowsMoveOperation session: DragSession)
    -> Bool
  /// Whether the drag must stay inside this application. The default is false.
  func collectionView(
    _ view: CollectionView, dragSessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool
  func collectionView(_ view: CollectionView, dragSessionWillBegin session: DragSession)
  /// Asked for a slot that another finger taps, or that the pointer touches while the drag is adding
  /// items. The default adds none.
  func collectionView(_ view: CollectionView, itemsForAddingTo session: DragSession, at id: SlotID)
    -> [DragItem]
  /// The drag has ended. This comes exactly once for every `dragSessionWillBegin`.
  func collectionView(_ view: CollectionView, dragSessionDidEnd session: DragSession)
}

extension CollectionDragDelegate {
  public func collectionView(
    _ view: CollectionView, dragPreviewParametersFor id: SlotID, in bounds: Rect
  ) -> DragPreviewParameters { DragPreviewParameters() }

  public func collectionView(
    _ view: CollectionView, dragSessionAllowsMoveOperation session: DragSession
  ) -> Bool { true }

  public func collectionView(
    _ view: CollectionView, dragSessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool { false }

  public func collectionView(_ view: CollectionView, dragSessionWillBegin session: DragSession) {}

  public func collectionView(
    _ view: CollectionView, itemsForAddingTo session: DragSession, at id: SlotID
  ) -> [DragItem] { [] }

  public func collectionView(_ view: CollectionView, dragSessionDidEnd session: DragSession) {}
}
