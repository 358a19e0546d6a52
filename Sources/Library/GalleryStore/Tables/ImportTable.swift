import FoundationEssentials
import GalleryModel
import SQLiteBridge

/// A live picture that is waiting to be loaded.
package struct PendingImport: Sendable {
  package let id: PictureID
  /// The `ImportPlan` as JSON.
  package let plan: String
}

/// The tables `imports` and `spooled_files`: how to get each picture that has no original yet.
package struct ImportTable {
  /// `CROSS JOIN` makes SQLite start from the small table.
  private static let selectPending: String = """
    SELECT id, plan FROM imports CROSS JOIN pictures USING (id)
    WHERE state = 'loading' AND lifecycle = 'live'
    """

  let database: Database

  /// The oldest first.
  package func pending() throws -> [PendingImport] {
    try database.rows(Self.selectPending + " ORDER BY imports.id", read: Self.pendingImport)
  }

  /// The pending imports among these pictures, in the order asked for.
  package func pending(among ids: [PictureID]) throws -> [PendingImport] {
    let query = Self.selectPending + " AND imports.id = ?"
    return try ids.compactMap { try database.first(query, $0, read: Self.pendingImport) }
  }

  /// Whether `other` came later than `id` in the same drop.
  func isInBatch(_ other: PictureID, after id: PictureID) throws -> Bool {
    try database.exists("FROM imports WHERE id = ?1 AND ?2 > id AND ?2 <= last_of_batch", id, other)
  }

  func needsSpooledFile(named name: String) throws -> Bool {
    try database.exists("FROM spooled_files WHERE name = ? AND import IS NOT NULL", name)
  }

  /// The spooled files whose pictures have been purged.
  func abandonedSpooledFiles() throws -> [String] {
    try database.rows("SELECT name FROM spooled_files WHERE import IS NULL") { $0.text("name") }
  }

  /// A row that has `failure_code` and `failure_message`.
  static func failure(_ row: Row) -> Picture.Failure {
    row.optionalText("failure_code").map(Picture.Failure.code)
      ?? .message(row.text("failure_message"))
  }

  /// The marks that wait for a picture's original.
  func marks(of id: PictureID) throws -> Marks {
    try database.first("SELECT marks FROM imports WHERE id = ?", id, read: Self.marks) ?? Marks()
  }

  /// A row that has `marks`.
  static func marks(_ row: Row) throws -> Marks {
    guard let json = row.optionalBytes("marks") else { return Marks() }
    do {
      return try JSONDecoder().decode(Marks.self, from: Data(json))
    } catch {
      throw LibraryError.damaged(.unknownValue(column: "marks"))
    }
  }

  // MARK: Writing

  func insert(_ arrival: Arrival, as id: PictureID, lastOfBatch: PictureID) throws {
    let marks =
      arrival.marks.isEmpty
      ? nil : String(decoding: try JSONEncoder().encode(arrival.marks), as: UTF8.self)
    try database.run(
      "INSERT INTO imports (id, last_of_batch, plan, marks) VALUES (?, ?, ?, ?)", id, lastOfBatch,
      arrival.plan, marks)
    for name in arrival.spooledFiles {
      try database.run(
        "INSERT OR REPLACE INTO spooled_files (name, import) VALUES (?, ?)", name, id)
    }
  }

  func setFailure(code: String, of id: PictureID) throws {
    try database.run("UPDATE imports SET failure_code = ? WHERE id = ?", code, id)
  }

  /// A retry is a batch of its own.
  func reset(_ id: PictureID) throws {
    let statement = """
      UPDATE imports SET last_of_batch = id, failure_code = NULL, failure_message = NULL WHERE id = ?
      """
    try database.run(statement, id)
  }

  /// The caller removes the spooled files once this is committed.
  func delete(_ id: PictureID) throws {
    try database.run("DELETE FROM spooled_files WHERE import = ?", id)
    try database.run("DELETE FROM imports WHERE id = ?", id)
  }

  func forgetAbandonedSpooledFiles() throws {
    try database.run("DELETE FROM spooled_files WHERE import IS NULL")
  }

  private static func pendingImport(_ row: Row) -> PendingImport {
    PendingImport(id: row.pictureID("id"), plan: row.text("plan"))
  }
}
