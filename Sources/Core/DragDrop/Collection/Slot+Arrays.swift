// Loops over whole lists live here, outside the main actor: a main-actor closure
// checks its executor at every call, which costs a hundred times the work itself.

extension ArraySlice<Slot> {
  var itemCount: Int { count { !$0.isPlaceholder } }

  var headingIDs: [SlotID] { filter(\.isHeading).map(\.id) }
}

extension [Slot] {
  var itemIDs: [SlotID] { filter { !$0.isPlaceholder }.map(\.id) }

  func without(_ isRemoved: (SlotID) -> Bool) -> [Slot] { filter { !isRemoved($0.id) } }

  /// Filled in place, which takes a fraction of the time that `map` takes.
  var aspectRatios: [Float] {
    [Float](unsafeUninitializedCapacity: count) { ratios, filled in
      withUnsafeBufferPointer { slots in
        for index in slots.indices { ratios[index] = slots[index].aspectRatio }
      }
      filled = count
    }
  }

  /// Returns the removed slots. Hashing every ID would take milliseconds in a long list, so a table
  /// of the IDs' low bits rules most slots out first.
  @discardableResult
  mutating func remove(_ ids: Set<SlotID>) -> [Slot] {
    guard !ids.isEmpty else { return [] }
    let mask: Int64 = ids.count < 64 ? 0xFFF : 0x3FFFF
    var sieve = [Bool](repeating: false, count: Int(mask) + 1)
    for id in ids { sieve[Int(id.rawValue & mask)] = true }
    var kept = 0
    var taken: [Slot] = []
    withUnsafeMutableBufferPointer { slots in
      for index in slots.indices {
        let slot: Slot = slots[index]
        if sieve[Int(slot.id.rawValue & mask)], ids.contains(slot.id) {
          taken.append(slot)
        } else {
          slots[kept] = slot
          kept += 1
        }
      }
    }
    removeLast(taken.count)
    return taken
  }

  /// Searches outwards from `hint`, since most look-ups are near the last one. It goes a stretch
  /// at a time, because a plain loop is much faster than one that turns at every slot.
  func position(of id: SlotID, near hint: Int = 0) -> Int? {
    withUnsafeBufferPointer { slots in
      var searched = Swift.min(hint, slots.count)..<Swift.min(hint, slots.count)
      while searched.count < slots.count {
        let reach = searched.count / 2 + 4
        let low = Swift.max(searched.lowerBound - reach, 0)
        let high = Swift.min(searched.upperBound + reach, slots.count)
        for index in searched.upperBound..<high where slots[index].id == id { return index }
        for index in low..<searched.lowerBound where slots[index].id == id { return index }
        searched = low..<high
      }
      return nil
    }
  }
}
