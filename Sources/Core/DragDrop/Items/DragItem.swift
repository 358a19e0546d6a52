/// One thing being dragged.
@MainActor
public final class DragItem {
  public let itemProvider: ItemProvider
  /// Any value that spares a destination in this process from loading the data. Other applications
  /// never see it.
  public let localObject: Any?
  /// The slot that the item stands for in the collection it was lifted from.
  public let sourceID: SlotID?
  /// Set for the few items that are drawn under the pointer.
  public internal(set) var preview: DragPreview?
  /// What the preview says, for an item that is no picture.
  package var label: String?

  public init(itemProvider: ItemProvider, localObject: Any? = nil, sourceID: SlotID? = nil) {
    self.itemProvider = itemProvider
    self.localObject = localObject
    self.sourceID = sourceID
  }
}
