/// A collection's side of the drags that start in it.
@MainActor
final class CollectionSource: DragInteractionDelegate {
  private unowned let view: CollectionView
  private(set) var session: DragSession?
  private var lifted: LiftedSlots = LiftedSlots()
  /// The cells that the previews of a cancelled drag are returning to.
  private var returning: Set<SlotID> = []

  init(view: CollectionView) {
    self.view = view
  }

  func dragState(of id: SlotID) -> CollectionCell.DragState? {
    guard session?.origin?.slots === view.slots else { return nil }
    if lifted.contains(id) { return .lifted }
    return returning.contains(id) ? .landing : nil
  }

  /// The delegate's items for the slot at a point, without those that the drag has already.
  func dragInteraction(
    _ interaction: DragInteraction, itemsForAddingTo drag: DragSession, at point: Point
  ) -> [DragItem] {
    var taken: LiftedSlots = drag === session ? lifted : drag.liftedSlots
    guard drag.source === interaction, drag.origin?.slots === view.slots,
      let id = view.cell(at: point)?.slot?.id, !taken.contains(id),
      let items = view.dragDelegate?.collectionView(view, itemsForAddingTo: drag, at: id)
    else { return [] }
    let new: [DragItem] = items.filter {
      $0.sourceID.map { !taken.contains($0) && taken.listed.insert($0).inserted } ?? true
    }
    if drag === session { lifted = taken }
    view.needsDisplay()
    return new
  }

  func dragInteraction(_ interaction: DragInteraction, itemsForBeginning session: DragSession)
    -> [DragItem]
  {
    guard let id = view.cell(at: session.startLocation)?.slot?.id else { return [] }
    session.origin = (view.slots, id)
    return view.dragDelegate?.collectionView(view, itemsForBeginning: session, at: id) ?? []
  }

  func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in session: DragSession
  ) -> DragPreview? {
    item.sourceID.flatMap(view.preview(of:))
  }

  func dragInteraction(
    _ interaction: DragInteraction, sessionAllowsMoveOperation session: DragSession
  ) -> Bool {
    view.dragDelegate?.collectionView(view, dragSessionAllowsMoveOperation: session) ?? true
  }

  func dragInteraction(
    _ interaction: DragInteraction, sessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool {
    view.dragDelegate?.collectionView(view, dragSessionIsRestrictedToDraggingApplication: session)
      ?? false
  }

  func dragInteraction(_ interaction: DragInteraction, sessionWillBegin session: DragSession) {
    self.session = session
    lifted = session.liftedSlots
    view.needsDisplay()
    view.dragDelegate?.collectionView(view, dragSessionWillBegin: session)
  }

  func dragInteraction(
    _ interaction: DragInteraction, session: DragSession, willEndWith operation: DropOperation
  ) {
    lifted = LiftedSlots()
    returning = operation.transfersItems ? [] : Set(session.stack.compactMap(\.sourceID))
    view.needsDisplay()
  }

  func dragInteraction(_ interaction: DragInteraction, frameForCancelling item: DragItem) -> Rect? {
    session?.origin?.slots === view.slots ? item.sourceID.flatMap(view.previewFrame(of:)) : nil
  }

  func dragInteraction(
    _ interaction: DragInteraction, session: DragSession, didEndWith operation: DropOperation
  ) {
    self.session = nil
    returning = []
    view.needsDisplay()
    view.dragDelegate?.collectionView(view, dragSessionDidEnd: session)
  }
}
