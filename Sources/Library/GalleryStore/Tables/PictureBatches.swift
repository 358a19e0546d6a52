import GalleryModel
import SQLiteBridge

/// Statements on the table `pictures` for many rows at once. SQLite holds a whole list of IDs in memory, so callers
/// give at most a page of them.
struct PictureBatches {
  let database: Database

  /// In the order given, without those that do not exist.
  func places(of ids: ArraySlice<PictureID>) throws -> [Place] {
    let query = """
      SELECT pictures.id AS id, gallery, position FROM json_each(?) CROSS JOIN pictures ON pictures.id = value
      """
    return try database.rows(query, IDArray(ids)) {
      Place(picture: $0.pictureID("id"), gallery: $0.galleryID("gallery"), key: $0.key("position"))
    }
  }

  /// In the order given.
  func live(among ids: ArraySlice<PictureID>) throws -> [PictureID] {
    let query = """
      SELECT pictures.id AS id FROM json_each(?) CROSS JOIN pictures ON pictures.id = value
      WHERE lifecycle = 'live'
      """
    return try database.rows(query, IDArray(ids)) { $0.pictureID("id") }
  }

  /// The live ones among some pictures, in their galleries' own order.
  func tiles(among ids: [PictureID]) throws -> [(tile: Tile, gallery: GalleryID, original: Int64)] {
    let query = """
      SELECT \(PictureTable.tileColumns), gallery, original FROM pictures
      WHERE id IN (SELECT value FROM json_each(?)) AND lifecycle = 'live' ORDER BY position
      """
    return try database.rows(query, IDArray(ids)) {
      (PictureTable.tile($0), $0.galleryID("gallery"), $0.int64("original"))
    }
  }

  /// The pictures of some originals, in any lifecycle.
  func copies(of originals: [OriginalID]) throws -> [PictureID] {
    let query = """
      SELECT pictures.id AS id
      FROM json_each(?) CROSS JOIN originals ON originals.id = value CROSS JOIN pictures USING (sha256)
      """
    return try database.rows(query, IDArray(originals)) { $0.pictureID("id") }
  }

  /// Trashes the live ones, or cancels those that are loading. Returns them in no order.
  func trash(_ ids: ArraySlice<PictureID>, now: Int64) throws -> [PictureID] {
    let statement = """
      UPDATE pictures SET lifecycle = iif(state = 'loading', 'cancelled', 'trashed'),
        trashed_at = iif(state = 'loading', NULL, ?2)
      WHERE id IN (SELECT value FROM json_each(?1)) AND lifecycle = 'live' RETURNING id
      """
    return try database.rows(statement, IDArray(ids), now) { $0.pictureID("id") }
  }

  /// Makes those live that are `undone`, or else those that are hidden in any other way. Returns them in no order.
  func revive(_ ids: ArraySlice<PictureID>, undone: Bool) throws -> [(
    id: PictureID, gallery: GalleryID
  )] {
    let statement = """
      UPDATE pictures SET lifecycle = 'live', trashed_at = NULL
      WHERE id IN (SELECT value FROM json_each(?)) AND lifecycle != 'live' AND (lifecycle = 'undone') = ?
      RETURNING id, gallery
      """
    return try database.rows(statement, IDArray(ids), undone) {
      ($0.pictureID("id"), $0.galleryID("gallery"))
    }
  }
}
