import GalleryModel
import SQLiteBridge

/// The table `kept_apart`: the user's verdicts that pictures which look alike are no duplicates.
struct KeptApartTable {
  let database: Database

  /// By original, the verdicts that name it.
  func verdicts() throws -> [Int64: Set<Int64>] {
    var verdicts: [Int64: Set<Int64>] = [:]
    try database.forEachRow("SELECT original, verdict FROM kept_apart") {
      verdicts[$0.int64("original"), default: []].insert($0.int64("verdict"))
    }
    return verdicts
  }

  /// Returns the new verdict's number.
  func insert(_ originals: [OriginalID]) throws -> Int64 {
    let latest = try database.first("SELECT max(verdict) AS latest FROM kept_apart") {
      $0.int64("latest")
    }
    let verdict = (latest ?? 0) + 1
    try database.run(
      "INSERT INTO kept_apart SELECT value, ? FROM json_each(?)", verdict, IDArray(originals))
    return verdict
  }

  func delete(_ verdict: Int64) throws {
    try database.run("DELETE FROM kept_apart WHERE verdict = ?", verdict)
  }
}
