import SQLiteBridge

/// The table `changes`: the feed to which every commit appends the IDs that it changed.
struct ChangeTable {
  /// How many commits are remembered. A reader that is further behind reads everything again.
  private static let length: Int64 = 1000

  let database: Database

  /// The number of the latest commit, or zero if there has been none.
  func latestSequence() throws -> Int64 {
    try database.first("SELECT max(sequence) AS latest FROM changes") { $0.int64("latest") } ?? 0
  }

  /// What the commits after `sequence` changed, all together. Nil stands for the beginning.
  func changes(after sequence: Int64?) throws -> ChangedIDs {
    guard let sequence else { return .everything }
    var changes = ChangedIDs()
    var reached = sequence
    let query = "SELECT * FROM changes WHERE sequence > ? ORDER BY sequence"
    try database.forEachRow(query, [sequence]) { row in
      guard row.int64("sequence") == reached + 1 else { return }
      reached += 1
      changes.tiles.formUnion(IDList(stored: row.optionalBytes("tiles")))
      changes.details.formUnion(IDList(stored: row.optionalBytes("details")))
      changes.galleries.formUnion(IDList(stored: row.optionalBytes("galleries")))
      changes.originals.formUnion(IDList(stored: row.optionalBytes("originals")))
      changes.outlines.formUnion(IDList(stored: row.optionalBytes("outlines")))
      changes.boards.formUnion(IDList(stored: row.optionalBytes("boards")))
      if row.bool("has_tag_changes") { changes.hasTagChanges = true }
    }
    return try reached == latestSequence() ? changes : .everything
  }

  /// Returns the commit's number.
  func append(_ changes: ChangedIDs) throws -> Int64 {
    let statement = """
      INSERT INTO changes (tiles, details, galleries, originals, outlines, boards, has_tag_changes, writer_format)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)
      """
    try database.run(
      statement, changes.tiles.stored, changes.details.stored, changes.galleries.stored,
      changes.originals.stored, changes.outlines.stored, changes.boards.stored,
      changes.hasTagChanges,
      Schema.current.latestVersion)
    let sequence = database.lastInsertedID
    // Old rows go a hundred at a time, so that most commits write only one page of this table.
    if sequence.isMultiple(of: 100) {
      try database.run("DELETE FROM changes WHERE sequence <= ?", sequence - Self.length)
    }
    return sequence
  }
}
