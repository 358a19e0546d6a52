import GalleryModel
import PixelGeometry
import SQLiteBridge

/// The table `adjustments`: how the pictures that have any are turned, flipped and cropped.
struct AdjustmentTable {
  static let columns: String = "turns, is_flipped, crop_x, crop_y, crop_width, crop_height"

  let database: Database

  func croppedPictures() throws -> [PictureID] {
    try database.rows("SELECT id FROM adjustments WHERE crop_x IS NOT NULL") { $0.pictureID("id") }
  }

  /// A row that has `columns`, which are all null for a picture without adjustments.
  static func adjustments(_ row: Row) -> Adjustments {
    guard let turns = row.optionalInt64("turns") else { return .unchanged }
    let crop = row.optionalInt64("crop_x").map {
      PixelArea(
        x: Int($0), y: row.int("crop_y"), width: row.int("crop_width"),
        height: row.int("crop_height"))
    }
    return Adjustments(
      orientation: Orientation(quarterTurns: Int(turns), isMirrored: row.bool("is_flipped")),
      crop: crop)
  }

  /// A picture's adjustments, and the size of its original. Nil until it has loaded.
  func entry(of id: PictureID) throws -> (adjustments: Adjustments, size: PixelSize)? {
    let query = """
      SELECT \(Self.columns), width, height FROM pictures JOIN originals ON originals.id = original
      LEFT JOIN adjustments ON adjustments.id = pictures.id WHERE pictures.id = ?
      """
    return try database.first(query, id) {
      (Self.adjustments($0), PixelSize(width: $0.int("width"), height: $0.int("height")))
    }
  }

  func save(_ adjustments: Adjustments, of id: PictureID) throws {
    guard adjustments != .unchanged else {
      try database.run("DELETE FROM adjustments WHERE id = ?", id)
      return
    }
    let (orientation, crop) = (adjustments.orientation, adjustments.crop)
    try database.run(
      "INSERT OR REPLACE INTO adjustments (id, \(Self.columns)) VALUES (?, ?, ?, ?, ?, ?, ?)", id,
      orientation.quarterTurns, orientation.isMirrored, crop?.x, crop?.y, crop?.width, crop?.height)
  }

  func copy(from id: PictureID, to copy: PictureID) throws {
    let statement =
      "INSERT INTO adjustments (id, \(Self.columns)) SELECT ?, \(Self.columns) FROM adjustments WHERE id = ?"
    try database.run(statement, copy, id)
  }
}
