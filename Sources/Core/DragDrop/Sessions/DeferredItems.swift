/// The items of a drag that may be very many. They are made only if someone asks for them all.
package struct DeferredItems: Sendable {
  package let count: Int

  let includes: @Sendable (SlotID) -> Bool
  let makeItem: @MainActor (SlotID) -> DragItem
  private let slots: [Slot]

  /// The items are the `count` slots that `includes` picks, in their order.
  package init(
    count: Int, among slots: [Slot], includes: @escaping @Sendable (SlotID) -> Bool,
    makeItem: @escaping @MainActor (SlotID) -> DragItem
  ) {
    self.count = count
    self.slots = slots
    self.includes = includes
    self.makeItem = makeItem
  }

  package func ids(limit: Int = .max) -> [SlotID] {
    var ids: [SlotID] = []
    for slot in slots where includes(slot.id) {
      guard ids.count < limit else { break }
      ids.append(slot.id)
    }
    return ids
  }
}

/// The slots that a drag has lifted.
struct LiftedSlots: Sendable {
  var listed: Set<SlotID> = []
  var deferred: DeferredItems?

  var isEmpty: Bool { listed.isEmpty && deferred == nil }

  func contains(_ id: SlotID) -> Bool { deferred?.includes(id) == true || listed.contains(id) }

  func first(outsideItAmong slots: ArraySlice<Slot>) -> SlotID? {
    slots.first { !contains($0.id) }?.id
  }

  func removed(from slots: [Slot]) -> [Slot] {
    var rest: [Slot] =
      deferred.map { deferred in slots.filter { !deferred.includes($0.id) } } ?? slots
    rest.remove(listed)
    return rest
  }
}
