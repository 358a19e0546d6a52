/// The cells of a collection: its slots, less those that are hidden, and at most one gap.
struct Presentation {
  var slots: [Slot] = []
  var gap: Gap?
  /// The lifted item that the gap stands for.
  var carried: Slot?

  var count: Int { slots.count + (gap == nil ? 0 : 1) }

  /// The slot that follows a gap at this index. Nil is the end.
  func slot(afterGapAt index: PresentationIndex) -> SlotID? {
    slots.indices.contains(index.value) ? slots[index.value].id : nil
  }

  subscript(index: PresentationIndex) -> Slot? {
    guard let gap = gap?.index.value, index.value >= gap else { return slots[index.value] }
    return index.value == gap ? carried : slots[index.value - 1]
  }

  func index(of id: SlotID, near hint: Int) -> PresentationIndex? {
    if let gap, carried?.id == id { return gap.index }
    guard let position = slots.position(of: id, near: hint) else { return nil }
    guard let gap, position >= gap.index.value else { return PresentationIndex(position) }
    return PresentationIndex(position + 1)
  }
}
