import GalleryModel
import SQLiteBridge

/// The table `shelf`: which pictures are on the shelf, and in what order.
struct ShelfTable {
  let database: Database

  func places() throws -> [ShelfPlace] {
    try database.rows("SELECT id, position FROM shelf", read: Self.place)
  }

  func place(of id: PictureID) throws -> ShelfPlace? {
    try database.first("SELECT id, position FROM shelf WHERE id = ?", id, read: Self.place)
  }

  /// Zero for an empty shelf.
  func lastPosition() throws -> Int64 {
    try database.first("SELECT max(position) AS last FROM shelf") { $0.int64("last") } ?? 0
  }

  func insert(_ place: ShelfPlace) throws {
    try database.run(
      "INSERT INTO shelf (id, position) VALUES (?, ?)", place.picture, place.position)
  }

  func delete(_ id: PictureID) throws {
    try database.run("DELETE FROM shelf WHERE id = ?", id)
  }

  private static func place(_ row: Row) -> ShelfPlace {
    ShelfPlace(picture: row.pictureID("id"), position: row.int64("position"))
  }
}
