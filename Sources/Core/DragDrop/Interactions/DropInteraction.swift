/// Makes a view a destination of drags.
@MainActor
public final class DropInteraction {
  public weak var delegate: (any DropInteractionDelegate)?
  /// The toolkit's view. DragDrop only passes it on, as `Landing.view`.
  public weak var view: AnyObject?

  /// A collection's coordinator leaves its landings here during `performDrop`.
  var landings: [Landing] = []

  public init(delegate: (any DropInteractionDelegate)? = nil) {
    self.delegate = delegate
  }
}

/// The callbacks of a destination, in the order in which they come.
@MainActor
public protocol DropInteractionDelegate: AnyObject {
  /// Whether the destination takes part in this drag. The default is true, and false silences every
  /// other callback.
  func dropInteraction(_ interaction: DropInteraction, canHandle session: DropSession) -> Bool
  /// The pointer entered the destination. This can come again after an exit.
  func dropInteraction(_ interaction: DropInteraction, sessionDidEnter session: DropSession)
  /// Asked on entry, on movement, when items are added, and once more at the release.
  func dropInteraction(_ interaction: DropInteraction, sessionDidUpdate session: DropSession)
    -> DropProposal
  /// The pointer left, or the drag ended here without a drop.
  func dropInteraction(_ interaction: DropInteraction, sessionDidExit session: DropSession)
  /// The items were dropped. This comes only for `copy` and `move`.
  func dropInteraction(_ interaction: DropInteraction, performDrop session: DropSession)
  /// The frame that an item's preview shrinks into. Nil, the default, fades it where it is.
  func dropInteraction(_ interaction: DropInteraction, frameForDropping item: DragItem) -> Rect?
  /// The drop is complete, and the previews have landed.
  func dropInteraction(_ interaction: DropInteraction, concludeDrop session: DropSession)
  /// The drag is over. This comes exactly once to every destination that was ever entered.
  func dropInteraction(_ interaction: DropInteraction, sessionDidEnd session: DropSession)
}

extension DropInteractionDelegate {
  public func dropInteraction(_ interaction: DropInteraction, canHandle session: DropSession)
    -> Bool
  { true }

  public func dropInteraction(_ interaction: DropInteraction, sessionDidEnter session: DropSession)
  {}

  public func dropInteraction(_ interaction: DropInteraction, sessionDidExit session: DropSession) {
  }

  public func dropInteraction(_ interaction: DropInteraction, frameForDropping item: DragItem)
    -> Rect?
  { nil }

  public func dropInteraction(_ interaction: DropInteraction, concludeDrop session: DropSession) {}

  public func dropInteraction(_ interaction: DropInteraction, sessionDidEnd session: DropSession) {}
}
