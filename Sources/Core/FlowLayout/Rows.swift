/// A list of rows with one change laid over it, so that moving the gap copies nothing.
struct Rows: RandomAccessCollection {
  /// New rows in place of some old ones. The old ones after them move along.
  struct Change {
    var replaced: Range<Int> = 0..<0
    var new: [Row] = []
    var growth: Int = 0
    var drop: Double = 0
  }

  /// The rows without the change.
  private(set) var base: [Row] = []
  var change: Change = Change()

  var startIndex: Int { 0 }
  var endIndex: Int { base.count - change.replaced.count + change.new.count }

  subscript(index: Int) -> Row {
    let offset: Int = index - change.replaced.lowerBound
    if offset < 0 { return base[index] }
    if offset < change.new.count { return change.new[offset] }
    return base[change.replaced.upperBound + offset - change.new.count].moved(
      by: change.growth, down: change.drop)
  }

  /// Makes a change part of the base, and drops the one that lay over it.
  mutating func commit(_ made: Change) {
    change = Change()
    guard made.replaced != base.indices else {
      base = made.new
      return
    }
    if made.growth != 0 || made.drop != 0 {
      for index in made.replaced.upperBound..<base.count {
        base[index] = base[index].moved(by: made.growth, down: made.drop)
      }
    }
    base.replaceSubrange(made.replaced, with: made.new)
  }
}

extension RandomAccessCollection<Row> where Index == Int {
  /// A binary search for the first row that passes a test, which all later rows must pass too.
  /// Returns `count` if none does.
  func firstIndex(fromWhich passes: (Row) -> Bool) -> Int {
    var low = 0
    var high = count
    while low < high {
      let middle: Int = (low + high) / 2
      if passes(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
