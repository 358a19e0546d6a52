/// Describes a drop on a collection, and is told by the delegate where the items went.
/// It is valid only during `performDropWith`.
@MainActor
public final class DropCoordinator {
  public let session: DropSession
  public let proposal: DropProposal
  public let destination: DropDestination

  private let view: CollectionView
  private let gapAspectRatio: Float
  private(set) var landings: [Landing] = []
  private(set) var landingIDs: Set<SlotID> = []

  init(
    view: CollectionView, session: DropSession, proposal: DropProposal,
    destination: DropDestination, gapAspectRatio: Float
  ) {
    self.view = view
    self.session = session
    self.proposal = proposal
    self.destination = destination
    self.gapAspectRatio = gapAspectRatio
  }

  /// The items in the order in which they joined the drag. Empty for a drag from another application.
  public var items: [DragItem] { session.items }

  /// The few that have a preview to land.
  package var shownItems: [DragItem] { session.localDragSession?.stack ?? [] }

  /// The destination among the data source's items as they are now, the dragged ones included.
  public var destinationIndex: DataIndex {
    let list: SlotList = view.slots
    return list.dataIndex(
      atPosition: destination.before.flatMap(list.position(of:)) ?? list.slots.count)
  }

  /// The preview becomes the cell of a slot that is already in the list.
  public func drop(_ item: DragItem, toItem id: SlotID) {
    guard item.preview != nil else { return }
    landingIDs.insert(id)
    land(item, vanishes: false) { [weak view] in view?.previewFrame(of: id) }
  }

  /// The preview shrinks into a rectangle, which is measured from the corner of a slot's cell.
  public func drop(_ item: DragItem, intoItem id: SlotID, rect: Rect) {
    guard item.preview != nil else { return }
    land(item, vanishes: true) { [weak view] in
      view?.frameInView(of: id).map { rect.offset(x: $0.x, y: $0.y) }
    }
  }

  /// Turns the gap into a placeholder with a new ID, and lands the preview of `item` on it.
  public func drop(_ item: DragItem? = nil, toPlaceholder id: SlotID) -> PlaceholderContext {
    let context: PlaceholderContext = view.slots.insertPlaceholder(
      id, aspectRatio: gapAspectRatio, before: destination.before)
    if let item { drop(item, toItem: id) }
    return context
  }

  private func land(_ item: DragItem, vanishes: Bool, frame: @escaping @MainActor () -> Rect?) {
    landings.append(
      Landing(item: item, view: view.dropInteraction.view, frame: frame, vanishes: vanishes))
  }
}
