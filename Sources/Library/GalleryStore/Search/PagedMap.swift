/// A value for each of a table's IDs. Since IDs are counted off, arrays are several times faster to fill and to ask
/// than hashing. Only the pages that hold a value take memory, so a few high IDs cost little.
struct PagedMap<Value> {
  private static var pageLength: Int { 16 }

  /// Where each page starts in `values`. Those without a value share the first page, which is never written.
  private var starts: [Int32] = []
  private var values: [Value]

  /// An ID that has been given no value has `absent`.
  init(absent: Value) {
    values = Array(repeating: absent, count: Self.pageLength)
  }

  subscript(id: Int64) -> Value {
    get {
      let (page, offset) = Int(id).quotientAndRemainder(dividingBy: Self.pageLength)
      return values[page < starts.count ? Int(starts[page]) + offset : 0]
    }
    set {
      let (page, offset) = Int(id).quotientAndRemainder(dividingBy: Self.pageLength)
      if page >= starts.count { starts += repeatElement(0, count: page + 1 - starts.count) }
      if starts[page] == 0 {
        starts[page] = Int32(values.count)
        values += repeatElement(values[0], count: Self.pageLength)
      }
      values[Int(starts[page]) + offset] = newValue
    }
  }
}

extension PagedMap: Sendable where Value: Sendable {}

extension PagedMap<Bool> {
  init(_ ids: some Sequence<Int64>) {
    self.init(absent: false)
    for id in ids { self[id] = true }
  }
}
