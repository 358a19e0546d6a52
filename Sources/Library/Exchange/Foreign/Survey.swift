import FoundationEssentials
import GalleryModel
import Posix
import SQLiteBridge

/// What another application's library holds. The items lie in a temporary database, so memory does not grow
/// with them. Every call blocks, and one thread uses it at a time.
final class Survey: @unchecked Sendable {
  struct Folder {
    /// The source's own ID. The top has the empty one.
    let id: String
    let name: String
    /// The index of an earlier folder. Nil for the top.
    var parent: Int?
    /// Whether it has a password, or lies in a folder that has.
    var isLocked: Bool = false
    /// What goes on its gallery's board.
    var notes: [Placement] = []
  }

  struct SmartFolder {
    let id: String
    let name: String
    /// The value of an `in:` term is a folder's ID.
    let terms: [QueryToken]
  }

  struct Item: Codable, Sendable {
    enum File: Codable, Sendable {
      case uri(String)
      case zipEntry(offset: Int)
      case beeRefRow(Int64)
    }

    let id: String
    let file: File
    /// What a message calls it.
    let fileName: String
    var title: String?
    var note: String = ""
    var source: String?
    var page: String?
    var marks: Marks = Marks()
    /// Microseconds since 1970.
    var addedAt: Int64?
    var pose: BeeRefPose?
  }

  /// An item's place in a folder. The fields decide in their order.
  struct Rank {
    /// The largest is first.
    var pinned: Double = -.infinity
    /// The smallest is first.
    var number: Double = 0
    var rising: [UInt8] = []
    var falling: [UInt8] = []
    /// The smallest is first.
    var tieBreak: Double = 0
  }

  /// An item in the folder with this index.
  struct Member: Sendable {
    let folder: Int
    let item: Item
  }

  /// Whether it is a board. Its items then have no lasting IDs, and no order but that of their places.
  let isBoard: Bool
  /// The top first, and each before those inside it.
  var folders: [Folder]
  var smartFolders: [SmartFolder] = []
  var omissions: [Omission] = []

  private let database: Database

  init(named name: String, at path: FilePath, isBoard: Bool = false) throws {
    self.isBoard = isBoard
    folders = [Folder(id: "", name: name)]
    database = try Database(temporaryFor: path)
    // The transaction is never committed, since nothing here has to last.
    try database.execute(
      script: """
        PRAGMA journal_mode = OFF;
        CREATE TABLE items (id TEXT PRIMARY KEY, json BLOB);
        CREATE TABLE members (folder, item, pinned, number, rising, falling, tie_break);
        CREATE TABLE queue (folder, item);
        BEGIN
        """)
  }

  /// The outermost folders that have a password.
  var lockedFolders: [Int] {
    folders.indices.filter {
      folders[$0].isLocked && folders[$0].parent.map { folders[$0].isLocked } != true
    }
  }

  /// An item whose ID is taken is passed over.
  func add(_ item: Item, to ranks: [Int: Rank]) throws {
    let json = Array(try JSONEncoder().encode(item))
    guard try database.run("INSERT OR IGNORE INTO items VALUES (?, ?)", item.id, json) > 0 else {
      return
    }
    for (folder, rank) in ranks {
      try database.run(
        "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)", folder, item.id, rank.pinned,
        rank.number,
        rank.rising, rank.falling, rank.tieBreak)
    }
  }

  /// Whether any item meets a test.
  func hasItem(where isMeant: (_ id: String) throws -> Bool) throws -> Bool {
    var isFound = false
    try database.forEachRow("SELECT id FROM items") {
      isFound = try isFound || isMeant($0.text("id"))
    }
    return isFound
  }

  /// Puts the members in order for `members`, and returns their number. Locked folders that are not taken
  /// become omissions.
  func queue(takingLocked: Bool) throws -> Int {
    if !takingLocked { try removeLockedFolders() }
    return try database.run(
      """
      INSERT INTO queue SELECT folder, item FROM members
      ORDER BY folder, pinned DESC, number, rising, falling DESC, tie_break, item
      """)
  }

  func members(_ range: Range<Int>) throws -> [Member] {
    let query = """
      SELECT folder, json FROM queue CROSS JOIN items ON items.id = item
      WHERE queue.rowid > ? AND queue.rowid <= ? ORDER BY queue.rowid
      """
    return try database.rows(query, range.lowerBound, range.upperBound) {
      Member(
        folder: $0.int("folder"),
        item: try JSONDecoder().decode(Item.self, from: Data($0.bytes("json"))))
    }
  }

  /// An item of such a folder is private in its other folders too.
  private func removeLockedFolders() throws {
    guard !lockedFolders.isEmpty else { return }
    try database.execute(
      script: "CREATE INDEX members_by_folder ON members (folder); CREATE TABLE locked (item)")
    for start in lockedFolders {
      // Its inner folders follow it, up to the first whose parent comes before it.
      let end = folders[(start + 1)...].firstIndex { $0.parent ?? 0 < start } ?? folders.count
      let count = try database.run(
        "INSERT INTO locked SELECT DISTINCT item FROM members WHERE folder >= ? AND folder < ?",
        start, end)
      omissions.append(Omission(name: folders[start].name, reason: .locked(count: count)))
    }
    try database.run("DELETE FROM members WHERE item IN (SELECT item FROM locked)")
  }
}
