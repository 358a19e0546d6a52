extension [Float] {
  /// How many elements at the start, and how many others at the end, both arrays have in common.
  func commonEnds(with other: [Float]) -> (head: Int, tail: Int) {
    let most: Int = Swift.min(count, other.count)
    var head = 0
    var tail = 0
    while head < most, self[head] == other[head] { head += 1 }
    while head + tail < most, self[count - 1 - tail] == other[other.count - 1 - tail] { tail += 1 }
    return (head, tail)
  }

  /// Nil unless one element has gone from one end of the `changed` range to the other, and nothing else differs.
  func singleMove(from old: [Float], within changed: Range<Int>) -> (from: Int, to: Int)? {
    guard count == old.count, changed.count > 1 else { return nil }
    let (first, last) = (changed.lowerBound, changed.upperBound - 1)
    if self[last] == old[first], self[first..<last] == old[first + 1...last] {
      return (first, last)
    }
    if self[first] == old[last], self[first + 1...last] == old[first..<last] {
      return (last, first)
    }
    return nil
  }
}
