/// Names an item or a placeholder for as long as it is in a list, wherever it moves.
public struct SlotID: Hashable, Sendable {
  public let rawValue: Int64

  public init(_ rawValue: Int64) {
    self.rawValue = rawValue
  }
}

/// One place in a collection.
public struct Slot: Equatable, Sendable {
  public var id: SlotID
  /// Width over height.
  public var aspectRatio: Float
  /// A placeholder has a cell but no item in the data source.
  public var isPlaceholder: Bool

  public init(id: SlotID, aspectRatio: Float = 1, isPlaceholder: Bool = false) {
    self.id = id
    self.aspectRatio = aspectRatio
    self.isPlaceholder = isPlaceholder
  }
}

/// A position among the data source's items. Placeholders and the gap do not count.
public struct DataIndex: Hashable, Sendable {
  public let value: Int

  public init(_ value: Int) {
    self.value = value
  }
}

/// A position among the cells on screen. Placeholders and the gap count; lifted items may not.
public struct PresentationIndex: Hashable, Sendable {
  public let value: Int

  public init(_ value: Int) {
    self.value = value
  }
}

// Loops over whole lists live here, outside the main actor: a closure that is written inside it
// checks its executor at every call, which costs a hundred times the work itself.
extension ArraySlice<Slot> {
  var itemCount: Int { count { !$0.isPlaceholder } }
}

extension [Slot] {
  var itemIDs: [SlotID] { filter { !$0.isPlaceholder }.map(\.id) }
  var aspectRatios: [Float] { map(\.aspectRatio) }
  /// Returns what it took out. Hashing every slot would take milliseconds in a long list, so most are
  /// ruled out by their low bits.
  @discardableResult
  mutating func remove(_ ids: Set<SlotID>) -> [Slot] {
    guard !ids.isEmpty else { return [] }
    let mask: Int64 = ids.count < 64 ? 0xFFF : 0x3FFFF
    var sieve = [Bool](repeating: false, count: Int(mask) + 1)
    for id in ids { sieve[Int(id.rawValue & mask)] = true }
    var (kept, taken): (Int, [Slot]) = (0, [])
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
