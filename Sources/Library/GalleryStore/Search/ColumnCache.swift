import SQLiteBridge

/// Some columns of every row of a table, in memory. They are read when they are first asked for, and
/// after that only the rows that have changed.
struct ColumnCache<Value> {
  private let select: String
  private let absent: Value
  private var values: PagedMap<Value>
  private var outdated: IDList = .all

  /// `select` is a query without a condition, and gives the column `id`.
  init(_ select: String, absent: Value) {
    self.select = select
    self.absent = absent
    values = PagedMap(absent: absent)
  }

  /// Makes it read only these rows. Call it before anything is read.
  mutating func restrict(to ids: IDList) { outdated = ids }

  mutating func note(_ changed: IDList) {
    outdated.formUnion(changed)
  }

  mutating func current(in database: Database, read: (Row) throws -> Value) throws -> PagedMap<
    Value
  > {
    if let ids = outdated.ids {
      for id in ids {
        values[id] = try database.first(select + " WHERE id = ?", id, read: read) ?? absent
      }
    } else {
      var all = PagedMap(absent: absent)
      try database.forEachRow(select) { all[$0.int64("id")] = try read($0) }
      values = all
    }
    outdated = IDList()
    return values
  }
}
