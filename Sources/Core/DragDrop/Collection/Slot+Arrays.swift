// Loops over whole lists live here, outside the main actor: a main-actor closure
// checks its executor at every call, which costs a hundred times the work itself.

extension ArraySlice<Slot> {
  var itemCount: Int { count { !$0.isPlaceholder } }
}

extension [Slot] {
  var itemIDs: [SlotID] { filter { !$0.isPlaceholder }.map(\.id) }
  var aspectRatios: [Float] { map(\.aspectRatio) }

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

  /// Searches outwards from `hint`, since most look-ups are near the last one.
  func position(of id: SlotID, near hint: Int = 0) -> Int? {
    withUnsafeBufferPointer { slots in
      var low: Int = Swift.min(hint, slots.count) - 1
      var high: Int = low + 1
      while low >= 0 || high < slots.count {
        if high < slots.count, slots[high].id.rawValue == id.rawValue { return high }
        if low >= 0, slots[low].id.rawValue == id.rawValue { return low }
        low -= 1
        high += 1
      }
      return nil
    }
  }
}
