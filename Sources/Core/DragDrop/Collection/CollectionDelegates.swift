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
  /// Default true.
  func collectionView(_ view: CollectionView, dragSessionAllowsMoveOperation session: DragSession)
    -> Bool
  /// Default false.
  func collectionView(
    _ view: CollectionView, dragSessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool
  func collectionView(_ view: CollectionView, dragSessionWillBegin session: DragSession)
  /// Asked for a slot that is touched while the drag is adding items. The default adds none.
  func collectionView(_ view: CollectionView, itemsForAddingTo session: DragSession, at id: SlotID)
    -> [DragItem]
  /// Comes exactly once for every `dragSessionWillBegin`.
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

/// Where in a collection the pointer is.
public struct DropDestination: Equatable, Sendable {
  /// For `insertAt`: the slot that the items would go in front of. Nil is the end.
  public let before: SlotID?
  /// For `insertInto`: the item under the pointer. Nil over the gap, a placeholder or empty space,
  /// and near a cell's top or bottom edge.
  public let item: SlotID?
}

/// The callbacks of a collection as a destination, in the order in which they come.
@MainActor
public protocol CollectionDropDelegate: AnyObject {
  /// Default true. False silences every other callback.
  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool
  func collectionView(_ view: CollectionView, dropSessionDidEnter session: DropSession)
  /// The gap's shape for items that are not this list's own. The default is square.
  func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession) -> Float
  /// The default inserts: it moves this list's own items, and copies all others.
  func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession,
    destination: DropDestination
  ) -> DropProposal
  /// Whether resting on an item opens it. Default false.
  func collectionView(
    _ view: CollectionView, shouldSpringLoad id: SlotID, with session: DropSession
  )
    -> Bool
  func collectionView(_ view: CollectionView, springLoad id: SlotID)
  func collectionView(_ view: CollectionView, dropSessionDidExit session: DropSession)
  /// Change the data and the slot list here, then tell the coordinator where the items went.
  func collectionView(_ view: CollectionView, performDropWith coordinator: DropCoordinator)
  func collectionView(_ view: CollectionView, dropSessionDidEnd session: DropSession)
}

extension CollectionDropDelegate {
  public func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool {
    true
  }

  public func collectionView(_ view: CollectionView, dropSessionDidEnter session: DropSession) {}

  public func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession)
    -> Float
  { 1 }

  public func collectionView(
    _ view: CollectionView, dropSessionDidUpdate session: DropSession,
    destination: DropDestination
  ) -> DropProposal {
    DropProposal(view.isSource(of: session) ? .move : .copy, intent: .insertAt)
  }

  public func collectionView(
    _ view: CollectionView, shouldSpringLoad id: SlotID, with session: DropSession
  ) -> Bool { false }

  public func collectionView(_ view: CollectionView, springLoad id: SlotID) {}
  public func collectionView(_ view: CollectionView, dropSessionDidExit session: DropSession) {}
  public func collectionView(_ view: CollectionView, dropSessionDidEnd session: DropSession) {}
}
