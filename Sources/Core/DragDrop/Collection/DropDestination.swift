/// Where in a collection the pointer is.
public struct DropDestination: Equatable, Sendable {
  /// For `insertAt`: the slot that the items would go in front of. Nil is the end.
  public let before: SlotID?
  /// For `insertInto`: the item under the pointer. Nil over the gap, a placeholder or empty space,
  /// and near a cell's top or bottom edge.
  public let item: SlotID?
}
