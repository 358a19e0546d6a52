/// The order of a collection's items and placeholders.
///
/// It belongs to the data, not to a view: several views can show one list, and its placeholders
/// live on while none does. Changes name IDs, never indices. An ID that is not in the list is
/// passed over, and as a destination it means the end.
@MainActor
public final class SlotList {
  private struct Observer {
    weak var value: (any SlotListObserver)?
  }

  public private(set) var slots: [Slot] = [] {
    didSet { counted = (0, 0) }
  }

  private var observers: [Observer] = []
  /// Nil outside a batch, and inside one whether anything has changed.
  private var batchHasChanges: Bool?
  private var placeholders: [SlotID: PlaceholderContext] = [:]
  private var lastFound: Int = 0
  /// How many items lie before the position that was last asked about. Counting goes on from there,
  /// since placeholders are mostly committed near each other.
  private var counted: (position: Int, items: Int) = (0, 0)

  public init(_ slots: [Slot] = []) {
    reload(slots)
  }

  /// The data source's view of the list.
  public var itemIDs: [SlotID] { slots.itemIDs }
  public var itemCount: Int { slots.count - placeholders.count }

  public func placeholder(_ id: SlotID) -> PlaceholderContext? { placeholders[id] }

  /// Nil for a placeholder.
  public func dataIndex(of id: SlotID) -> DataIndex? {
    placeholders[id] == nil ? position(of: id).map(dataIndex(atPosition:)) : nil
  }

  /// Adds slots whose IDs are new to the list.
  public func insert(_ new: [Slot], before anchor: SlotID?) {
    place([(new, anchor)])
    notifyObservers()
  }

  public func remove(_ ids: [SlotID]) {
    guard !extract(ids).isEmpty else { return }
    for id in ids { placeholders[id] = nil }
    notifyObservers()
  }

  /// Like `remove`, for very many slots.
  package func removeAll(where isRemoved: @Sendable (SlotID) -> Bool) {
    let rest: [Slot] = slots.without(isRemoved)
    guard rest.count != slots.count else { return }
    slots = rest
    placeholders = placeholders.filter { !isRemoved($0.key) }
    notifyObservers()
  }

  /// Puts slots side by side, in the order given. An anchor among them means where it was.
  public func move(_ ids: [SlotID], before anchor: SlotID?) {
    move([(ids, firstSlot(from: anchor, outside: Set(ids)))])
  }

  /// Replaces the whole list. A placeholder that is still one keeps its context.
  public func reload(_ new: [Slot]) {
    let old: [SlotID: PlaceholderContext] = placeholders
    placeholders = [:]
    for slot in new where slot.isPlaceholder {
      placeholders[slot.id] = old[slot.id] ?? PlaceholderContext(id: slot.id, list: self)
    }
    guard new != slots else { return }
    slots = new
    notifyObservers()
  }

  /// Observers are held weakly, and told in the order in which they were added.
  package func addObserver(_ observer: some SlotListObserver) {
    observers.removeAll { $0.value == nil }
    observers.append(Observer(value: observer))
  }

  package func removeObserver(_ observer: some SlotListObserver) {
    observers.removeAll { $0.value === observer }
  }

  /// Makes several changes, and tells the observers once, at the end.
  package func batch(alwaysNotifying: Bool = false, _ changes: () -> Void) {
    batchHasChanges = alwaysNotifying
    changes()
    if batchHasChanges.take() == true { notifyObservers() }
  }

  func notifyObservers(ofCell id: SlotID) {
    for observer in observers { observer.value?.cellDidChange(id) }
  }

  package func position(of id: SlotID) -> Int? {
    let found: Int? = slots.position(of: id, near: lastFound)
    lastFound = found ?? lastFound
    return found
  }

  package subscript(id: SlotID) -> Slot? { position(of: id).map { slots[$0] } }

  /// The anchor itself, or the first slot after it that is not excluded.
  package func firstSlot(from anchor: SlotID?, outside excluded: Set<SlotID>) -> SlotID? {
    guard let anchor, let start = position(of: anchor) else { return nil }
    for slot in slots[start...] where !excluded.contains(slot.id) { return slot.id }
    return nil
  }

  /// Moves several runs in one pass. No anchor may be among the moved slots.
  package func move(_ runs: [(ids: [SlotID], before: SlotID?)]) {
    var taken: [SlotID: Slot] = extract(runs.flatMap(\.ids))
    place(runs.map { ($0.ids.compactMap { taken.removeValue(forKey: $0) }, $0.before) })
    notifyObservers()
  }

  private func place(_ runs: [(slots: [Slot], before: SlotID?)]) {
    for run in runs {
      for slot in run.slots where slot.isPlaceholder && placeholders[slot.id] == nil {
        placeholders[slot.id] = PlaceholderContext(id: slot.id, list: self)
      }
    }
    if runs.count == 1, let run = runs.first {
      let index: Int = run.before.flatMap(position(of:)) ?? slots.count
      return slots.insert(contentsOf: run.slots, at: index)
    }
    var waiting: [SlotID?: [Slot]] = [:]
    for run in runs { waiting[run.before, default: []] += run.slots }
    var merged: [Slot] = []
    for slot in slots {
      if let run = waiting.removeValue(forKey: slot.id) { merged += run }
      merged.append(slot)
    }
    for run in runs { merged += waiting.removeValue(forKey: run.before) ?? [] }
    slots = merged
  }

  package func insertPlaceholder(_ id: SlotID, aspectRatio: Float, before anchor: SlotID?)
    -> PlaceholderContext
  {
    let context = PlaceholderContext(id: id, list: self)
    placeholders[id] = context
    insert([Slot(id: id, aspectRatio: aspectRatio, isPlaceholder: true)], before: anchor)
    return context
  }

  package func reshapePlaceholder(_ id: SlotID, aspectRatio: Float) {
    guard placeholders[id] != nil, let index = position(of: id) else { return }
    slots[index].aspectRatio = aspectRatio
    notifyObservers()
  }

  func dataIndex(atPosition position: Int) -> DataIndex {
    guard !placeholders.isEmpty else { return DataIndex(position) }
    let between: Int = slots[min(position, counted.position)..<max(position, counted.position)]
      .itemCount
    counted = (position, counted.items + (position < counted.position ? -between : between))
    return DataIndex(counted.items)
  }

  func commit(_ id: SlotID, aspectRatio: Float?) {
    guard placeholders.removeValue(forKey: id) != nil, let index = position(of: id) else { return }
    let known: (position: Int, items: Int) = counted
    slots[index] = Slot(id: id, aspectRatio: aspectRatio ?? slots[index].aspectRatio)
    counted = (known.position, known.items + (index < known.position ? 1 : 0))
    notifyObservers()
  }

  private func notifyObservers() {
    guard batchHasChanges == nil else {
      batchHasChanges = true
      return
    }
    for observer in observers { observer.value?.slotsDidChange() }
  }

  private func extract(_ ids: [SlotID]) -> [SlotID: Slot] {
    if ids.count == 1 {
      return position(of: ids[0]).map { [ids[0]: slots.remove(at: $0)] } ?? [:]
    }
    var taken: [SlotID: Slot] = Dictionary(minimumCapacity: ids.count)
    for slot in slots.remove(Set(ids)) { taken[slot.id] = slot }
    return taken
  }
}
