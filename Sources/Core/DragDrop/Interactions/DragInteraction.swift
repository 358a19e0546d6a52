/// Makes a view a source of drags.
@MainActor
public final class DragInteraction {
  public weak var delegate: (any DragInteractionDelegate)?
  /// The toolkit's view. DragDrop only passes it on, as `Landing.view`.
  public weak var view: AnyObject?

  public init(delegate: (any DragInteractionDelegate)? = nil) {
    self.delegate = delegate
  }
}

/// The callbacks of a source, in the order in which they come.
@MainActor
public protocol DragInteractionDelegate: AnyObject {
  /// No items means no drag. It may be asked without a drag following, so change nothing here.
  func dragInteraction(_ interaction: DragInteraction, itemsForBeginning session: DragSession)
    -> [DragItem]
  /// Asked for the first few items only. Nil, the default, draws nothing for the item.
  func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in session: DragSession
  ) -> DragPreview?
  /// Whether a destination may move the items. The default is true.
  func dragInteraction(
    _ interaction: DragInteraction, sessionAllowsMoveOperation session: DragSession
  ) -> Bool
  /// Whether the drag must stay inside this application. The default is false.
  func dragInteraction(
    _ interaction: DragInteraction, sessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool
  func dragInteraction(_ interaction: DragInteraction, sessionWillBegin session: DragSession)
  /// Asked when another finger taps a point in the source. The default adds no items.
  func dragInteraction(
    _ interaction: DragInteraction, itemsForAddingTo session: DragSession, at point: Point
  ) -> [DragItem]
  /// The drag is about to end. This comes before the previews land.
  func dragInteraction(
    _ interaction: DragInteraction, session: DragSession, willEndWith operation: DropOperation)
  /// The frame that a cancelled item's preview returns to. The default is where it was lifted.
  func dragInteraction(_ interaction: DragInteraction, frameForCancelling item: DragItem) -> Rect?
  /// The drag has ended. This comes exactly once for every `sessionWillBegin`, after the previews
  /// have landed.
  func dragInteraction(
    _ interaction: DragInteraction, session: DragSession, didEndWith operation: DropOperation)
}

extension DragInteractionDelegate {
  public func dragInteraction(
    _ interaction: DragInteraction, previewForLifting item: DragItem, in session: DragSession
  ) -> DragPreview? { nil }

  public func dragInteraction(
    _ interaction: DragInteraction, sessionAllowsMoveOperation session: DragSession
  ) -> Bool { true }

  public func dragInteraction(
    _ interaction: DragInteraction, sessionIsRestrictedToDraggingApplication session: DragSession
  ) -> Bool { false }

  public func dragInteraction(_ interaction: DragInteraction, sessionWillBegin session: DragSession)
  {}

  public func dragInteraction(
    _ interaction: DragInteraction, itemsForAddingTo session: DragSession, at point: Point
  ) -> [DragItem] { [] }

  public func dragInteraction(
    _ interaction: DragInteraction, session: DragSession, willEndWith operation: DropOperation
  ) {}

  public func dragInteraction(_ interaction: DragInteraction, frameForCancelling item: DragItem)
    -> Rect?
  { item.preview?.visibleFrame }

  public func dragInteraction(
    _ interaction: DragInteraction, session: DragSession, didEndWith operation: DropOperation
  ) {}
}
