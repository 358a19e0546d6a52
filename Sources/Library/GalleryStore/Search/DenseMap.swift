/// A value for each of a table's IDs, in one array. Since IDs are counted off, that is several times
/// faster to fill and to ask than hashing.
struct DenseMap<Value> {
  private let absent: Value
  private var values: [Value] = []

  /// An ID that has been given no value has `absent`.
  init(absent: Value) {
    self.absent = absent
  }

  subscript(id: Int64) -> Value {
    get { id < values.count ? values[Int(id)] : absent }
    set {
      if id >= values.count {
        values += repeatElement(absent, count: max(Int(id) + 1 - values.count, values.count / 4))
      }
      values[Int(id)] = newValue
    }
  }
}

extension DenseMap<Bool> {
  init(_ ids: some Sequence<Int64>) {
    self.init(absent: false)
    for id in ids { self[id] = true }
  }
}
