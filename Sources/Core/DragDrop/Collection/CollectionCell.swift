/// What a toolkit needs to draw one cell.
public struct CollectionCell: Equatable, Sendable {
  public enum DragState: Sendable {
    case none
    /// The item is being dragged, and this is where it came from.
    case lifted
    /// The cell is the gap. If it has a slot, that is the item which would land there.
    case gap
    /// The item's preview is still flying here.
    case landing
    /// A drop would go into this item.
    case dropTarget
  }

  /// Nil for a gap that waits for something from elsewhere.
  public let slot: Slot?
  public let index: PresentationIndex
  /// The cell's frame, in content coordinates.
  public let frame: Rect
  public let dragState: DragState
  public let springLoadingState: SpringLoadingState
}
