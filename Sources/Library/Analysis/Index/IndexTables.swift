import GalleryModel
import GalleryStore
import Likeness
import SQLiteBridge

extension FileKey: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

/// The table `looks`: each file's palette and perceptual hash.
struct LookTable {
  let database: Database

  func has(_ file: FileKey, recipe: Int) throws -> Bool {
    try database.exists("FROM looks WHERE key = ? AND recipe = ?", file, recipe)
  }

  func count() throws -> Int {
    try database.first("SELECT count(*) AS count FROM looks") { $0.int("count") } ?? 0
  }

  func hash(of file: FileKey) throws -> PerceptualHash? {
    try database.first("SELECT hash, mirrored_hash FROM looks WHERE key = ?", file, read: Self.hash)
  }

  func hashes() throws -> [(file: FileKey, hash: PerceptualHash)] {
    try database.rows("SELECT key, hash, mirrored_hash FROM looks") {
      (FileKey($0.int64("key")), Self.hash($0))
    }
  }

  func forEachPalette(_ body: (FileKey, Palette) -> Void) throws {
    try database.forEachRow("SELECT key, palette FROM looks") {
      body(FileKey($0.int64("key")), Palette(stored: $0.bytes("palette")))
    }
  }

  func save(_ look: Miniature.Look, of original: Original) throws {
    try database.run(
      "REPLACE INTO looks VALUES (?, ?, ?, ?, ?)", original.key, original.facts.recipe,
      look.palette.stored,
      look.hash.bits, look.hash.mirroredBits)
  }

  private static func hash(_ row: Row) -> PerceptualHash {
    PerceptualHash(bits: row.int64("hash"), mirroredBits: row.int64("mirrored_hash"))
  }
}

/// One model's rows of the table `vectors`, which say where in its `VectorFile` each file's vector lies.
struct VectorTable {
  private static let sampleSize: Int = 50

  let database: Database
  let model: String
  let file: VectorFile

  func has(_ key: FileKey, recipe: Int) throws -> Bool {
    try database.exists(
      "FROM vectors WHERE key = ? AND model = ? AND recipe = ?", key, model, recipe)
  }

  func count() throws -> Int {
    try database.first("SELECT count(*) AS count FROM vectors WHERE model = ?", model) {
      $0.int("count")
    } ?? 0
  }

  /// Nil for a file that has none yet.
  func vectors(of keys: [FileKey]) throws -> [[Float]?] {
    try file.vectors(at: keys.map { try slot(of: $0) ?? -1 })
  }

  /// The record is on disk before its row is committed.
  func save(_ vector: [Float], of original: Original) throws {
    let slot = try slot(of: original.key) ?? lastSlot() + 1

    try file.write([(original.key, vector)], from: slot)
    try database.run(
      "REPLACE INTO vectors VALUES (?, ?, ?, ?)", original.key, model, original.facts.recipe, slot)
  }

  func delete(_ keys: [FileKey]) throws {
    try file.erase(keys.compactMap(slot))
    try keys.forEach(deleteRow)
  }

  /// Drops the rows whose records have been lost, so that they are made again, and returns whether there were
  /// any. Unless it is `checkingAll`, it goes by a sample.
  func dropLostRows(checkingAll: Bool) throws -> Bool {
    let last = try lastSlot()
    let sample = Array(stride(from: last, through: 0, by: -1 - max(last, 0) / Self.sampleSize))
    guard try checkingAll || !lostFiles(among: sample).isEmpty else { return false }
    let lost = try lostFiles(among: Array(0..<(last + 1)))
    try database.write { try lost.forEach(deleteRow) }
    return !lost.isEmpty
  }

  private func deleteRow(of key: FileKey) throws {
    try database.run("DELETE FROM vectors WHERE key = ? AND model = ?", key, model)
  }

  private func lostFiles(among slots: [Int]) throws -> [FileKey] {
    try zip(slots, file.keys(at: slots)).compactMap { slot, found in
      let expected = try database.first(
        "SELECT key FROM vectors WHERE model = ? AND slot = ?", model, slot
      ) { FileKey($0.int64("key")) }
      return expected == found ? nil : expected
    }
  }

  /// -1 if there is none.
  private func lastSlot() throws -> Int {
    let last = try database.first("SELECT max(slot) AS last FROM vectors WHERE model = ?", model) {
      $0.optionalInt64("last")
    }
    return Int(last ?? -1)
  }

  private func slot(of key: FileKey) throws -> Int? {
    try database.first("SELECT slot FROM vectors WHERE key = ? AND model = ?", key, model) {
      $0.int("slot")
    }
  }
}

/// The table `lettering`: the words that were read in each file, folded for search.
struct LetteringTable {
  let database: Database

  func has(_ file: FileKey, recipe: Int) throws -> Bool {
    try database.exists("FROM lettering WHERE key = ? AND recipe = ?", file, recipe)
  }

  func files(holding words: String) throws -> [FileKey] {
    let query = "SELECT key FROM lettering INDEXED BY texts WHERE text != '' AND instr(text, ?)"
    return try database.rows(query, words) { FileKey($0.int64("key")) }
  }

  func save(_ text: String, of original: Original) throws {
    try database.run(
      "REPLACE INTO lettering VALUES (?, ?, ?)", original.key, original.facts.recipe, text)
  }
}

/// The table `near_copies`. Each pair has one row.
struct NearCopyTable {
  let database: Database

  func all() throws -> [NearCopy] {
    try database.rows("SELECT one, other, is_same FROM near_copies") {
      NearCopy(FileKey($0.int64("one")), FileKey($0.int64("other")), isSame: $0.bool("is_same"))
    }
  }

  func has(_ one: FileKey, _ other: FileKey) throws -> Bool {
    try database.exists(
      "FROM near_copies WHERE one = min(?1, ?2) AND other = max(?1, ?2)", one, other)
  }

  func save(_ pair: NearCopy) throws {
    try database.run(
      "REPLACE INTO near_copies VALUES (min(?1, ?2), max(?1, ?2), ?3)", pair.one, pair.other,
      pair.isSame)
  }
}
