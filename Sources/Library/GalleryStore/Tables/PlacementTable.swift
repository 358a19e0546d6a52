import GalleryModel
import SQLiteBridge

/// The table `placements`: what lies where on the galleries' boards.
package struct PlacementTable {
  private static let columns: String = "x, y, size, angle, layer, opacity, is_grey, text"

  let database: Database

  /// It includes the pictures and sections that have left the gallery.
  package func all(on gallery: GalleryID) throws -> [BoardKey: Placement] {
    let query = "SELECT kind, item, \(Self.columns) FROM placements WHERE gallery = ?"
    let rows = try database.rows(query, gallery) { (try Self.key($0), Self.placement($0)) }
    return Dictionary(uniqueKeysWithValues: rows)
  }

  subscript(key: BoardKey, on gallery: GalleryID) -> Placement? {
    get throws {
      let query =
        "SELECT \(Self.columns) FROM placements WHERE gallery = ? AND kind = ? AND item = ?"
      return try database.first(query, gallery, key.kind, key.item, read: Self.placement)
    }
  }

  func save(_ placement: Placement?, of key: BoardKey, on gallery: GalleryID) throws {
    guard let placement else {
      let statement = "DELETE FROM placements WHERE gallery = ? AND kind = ? AND item = ?"
      try database.run(statement, gallery, key.kind, key.item)
      return
    }
    let statement = """
      INSERT OR REPLACE INTO placements (gallery, kind, item, \(Self.columns))
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      """
    try database.run(
      statement, gallery, key.kind, key.item, placement.x, placement.y, placement.size,
      placement.angle, placement.layer, placement.opacity, placement.isGrey, placement.text)
  }

  private static func key(_ row: Row) throws -> BoardKey {
    switch row.text("kind") {
    case "picture": .picture(row.pictureID("item"))
    case "note": .note(row.int64("item"))
    case "frame": .frame(SectionID(row.int64("item")))
    default: throw LibraryError.damaged(.unknownValue(column: "kind"))
    }
  }

  private static func placement(_ row: Row) -> Placement {
    var placement = Placement(
      x: row.double("x"), y: row.double("y"), size: row.double("size"), layer: row.int("layer"),
      text: row.optionalText("text"))
    placement.angle = row.double("angle")
    placement.opacity = row.double("opacity")
    placement.isGrey = row.bool("is_grey")
    return placement
  }
}

extension BoardKey {
  fileprivate var kind: String {
    switch self {
    case .picture: "picture"
    case .note: "note"
    case .frame: "frame"
    }
  }

  fileprivate var item: Int64 {
    switch self {
    case .picture(let id): id.rawValue
    case .note(let number): number
    case .frame(let id): id.rawValue
    }
  }
}
