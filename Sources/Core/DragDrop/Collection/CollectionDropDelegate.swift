/// The callbacks of a collection as a destination, in the order in which they come.
@MainActor
public protocol CollectionDropDelegate: AnyObject {
  /// Whether the collection takes part in this drag. The default is true, and false silences every
  /// other callback.
  func collectionView(_ view: CollectionView, canHandle session: DropSession) -> Bool
  func collectionView(_ view: CollectionView, dropSessionDidEnter session: DropSession)
  /// The gap's shape for items that are not this list's own. The default is square.
  func collectionView(_ view: CollectionView, gapAspectRatioFor session: DropSession) -> Float
  /// Whether the items hold still under a travelling pointer. Each is then the destination's `item`
  /// over its whole height, until the pointer rests between two. The default is false.
  func collectionView(_ view: CollectionView, gapWaitsForRestIn session: DropSession) -> Bool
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

  public func collectionView(_ view: CollectionView, gapWaitsForRestIn session: DropSession) -> Bool
  { false }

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
