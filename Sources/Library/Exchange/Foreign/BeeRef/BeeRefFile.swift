import GalleryModel
import Importing
import Localization
import Posix
import SQLiteBridge
import Texts

/// A `.bee` file, which is an SQLite database. Every call blocks.
struct BeeRefFile {
  /// The column `data`.
  private struct Details: Decodable {
    var filename: String?
    var text: String?
    var opacity: Double?
    var grayscale: Bool?
    var crop: [Double]?
  }

  /// 2060242126, as it stands in the header.
  private static let applicationID: [UInt8] = [0x7A, 0xCC, 0xCC, 0xCE]
  private static let latestVersion: Int = 2

  private let path: FilePath
  private let database: Database

  /// It is opened as immutable, so that SQLite writes nothing in it or beside it.
  init(_ path: FilePath) throws {
    self.path = path
    database = try Database(ignoringLogOf: path)
  }

  static func isOne(head: [UInt8]) -> Bool {
    head.starts(with: "SQLite format 3\0".utf8) && head.dropFirst(68).starts(with: applicationID)
  }

  func survey(watch: SurveyWatch) throws -> Survey {
    let survey = try Survey(named: Titles.stem(of: path.name), at: path, isBoard: true)
    try reading {
      let details = try detailsColumn()
      let count = try database.first("SELECT count(*) AS count FROM items") { $0.int("count") } ?? 0
      guard count <= Limits.picturesOnBoard else {
        throw CollectionError.tooManyItems(limit: Limits.picturesOnBoard)
      }
      let query = """
        SELECT items.id AS id, type, x, y, scale, rotation, flip, \(details) AS details, min(sqlar.rowid) AS file
        FROM items LEFT JOIN sqlar ON item_id = items.id GROUP BY items.id ORDER BY z, items.id
        """
      var layer = 0
      try database.forEachRow(query) { row in
        layer += 1
        try watch.note(layer)
        try add(row, layer: layer, to: survey)
      }
    }
    return survey
  }

  func picture(inRow row: Int64) throws -> [UInt8] {
    let query = "SELECT data FROM sqlar WHERE rowid = ?"
    return try reading { try database.first(query, row) { $0.bytes("data") } ?? [] }
  }

  private func reading<Value>(_ body: () throws -> Value) throws -> Value {
    do { return try body() } catch let error as DatabaseError where error.kind != .diskFull {
      // As a `DatabaseError` it would pass for damage to Salon's own library.
      throw ForeignError.damagedBeeRef(message: error.message)
    }
  }

  /// Checks the version, and that what will be read are tables: a view could run for ever.
  private func detailsColumn() throws -> String {
    let version = try database.first("PRAGMA user_version") { $0.int("user_version") } ?? 0
    guard version <= Self.latestVersion else { throw ForeignError.newerBeeRef(version: version) }
    for table in ["items", "sqlar"]
    where try !database.exists(
      "FROM sqlite_schema WHERE name = ? AND type = 'table' AND rootpage > 0", table)
    {
      throw ForeignError.damagedBeeRef(message: "no such table: \(table)")
    }
    return version < 2 ? "json_object('filename', filename)" : "coalesce(items.data, '{}')"
  }

  private func add(_ row: Row, layer: Int, to survey: Survey) throws {
    var name = tr("Item \(row.int("id"))")
    func omit(_ reason: Omission.Reason) {
      survey.omissions.append(Omission(name: name, reason: reason))
    }
    let details: Details
    do { details = try JSONReader.decode(Details.self, from: row.bytes("details")) } catch {
      return omit(.failed(error))
    }
    let address = details.filename.flatMap { WebURL($0) }
    let fileName =
      address?.fileName ?? details.filename?.split { $0 == "/" || $0 == "\\" }.last.map(String.init)
    name = fileName ?? name
    let pose = BeeRefPose(
      x: row.double("x"), y: row.double("y"), scale: row.double("scale"),
      rotation: row.double("rotation"),
      isFlipped: row.double("flip") < 0, layer: layer, opacity: details.opacity ?? 1,
      isGrey: details.grayscale ?? false, crop: details.crop)
    guard pose.isPossible else { return omit(.failed(ForeignError.impossiblePlace)) }
    switch (row.text("type"), row.optionalInt64("file")) {
    case ("text", _):
      let note = pose.placement(ofNote: details.text ?? "")
      guard note.isPossible else { return omit(.failed(ForeignError.impossiblePlace)) }
      if note.text?.trimmed != "" { survey.folders[0].notes.append(note) }
    case ("pixmap", nil): omit(.failed(ForeignError.noFile))
    case ("pixmap", let file?):
      let item = Survey.Item(
        id: row.text("id"), file: .beeRefRow(file), fileName: name, source: address?.text,
        pose: pose)
      try survey.add(item, to: [0: Survey.Rank(number: pose.y, tieBreak: pose.x)])
    default: omit(.noPicture)
    }
  }
}
