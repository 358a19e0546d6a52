/// Holds a place for an item that is still loading. The place moves with the list's changes.
@MainActor
public final class PlaceholderContext {
  public let id: SlotID
  /// The loaded share from 0 to 1, or nil while it is unknown. Setting it redraws the cell.
  public var progress: Double? {
    didSet { list?.notifyObservers(ofCell: id) }
  }

  private weak var list: SlotList?

  init(id: SlotID, list: SlotList) {
    self.id = id
    self.list = list
  }

  private var owner: SlotList? { list?.placeholder(id) === self ? list : nil }

  /// Turns the placeholder into an item with the same ID. `update` adds the item to the data
  /// source, at the index that the place has now. If the placeholder is gone, `update` does not
  /// run and the result is false.
  @discardableResult
  public func commitInsertion(aspectRatio: Float? = nil, update: (DataIndex) -> Void) -> Bool {
    guard let list = owner, let position = list.position(of: id) else { return false }
    update(list.dataIndex(atPosition: position))
    list.commit(id, aspectRatio: aspectRatio)
    return true
  }

  /// False if the placeholder was already committed or gone.
  @discardableResult
  public func deletePlaceholder() -> Bool {
    guard let list = owner else { return false }
    list.remove([id])
    return true
  }
}
