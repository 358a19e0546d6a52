import GalleryModel
import Localization
import Texts

extension Library {
  static let tileColumns: String = "id, aspect_ratio, state = 'loading', average_color"

  static let tileQuery: String =
    "SELECT \(tileColumns) FROM pictures INDEXED BY tiles WHERE gallery = ? AND trashed_at IS NULL ORDER BY position"

  static let pictureQuery: String = """
    SELECT id, gallery, title, note, state, error, source, page, added_at, sha256, byte_count,
      format, width, height, frame_count, has_alpha, originals.average_color, taken_at
    FROM pictures JOIN texts USING (id) LEFT JOIN originals USING (sha256)
    """

  static let galleryQuery: String = """
    SELECT id, name, count,
      (SELECT id FROM pictures WHERE gallery = galleries.id AND trashed_at IS NULL AND state = 'ready'
       ORDER BY position LIMIT 1)
    FROM galleries
    """

  /// The galleries that are not in the trash, in their order.
  package func galleries() throws -> [Gallery] {
    try database.rows(
      "\(Self.galleryQuery) WHERE trashed_at IS NULL ORDER BY position", read: Self.gallery)
  }

  /// Of every gallery, in the trash or not.
  package func galleryNames() throws -> [GalleryID: String] {
    Dictionary(
      uniqueKeysWithValues: try database.rows("SELECT id, name FROM galleries") {
        ($0.galleryID(0), $0.text(1) ?? "")
      })
  }

  package func gallery(named name: String) throws -> GalleryID? {
    try database.first(
      "SELECT id FROM galleries WHERE name = ? AND trashed_at IS NULL",
      name.withoutControlCharacters.trimmed
    ) {
      $0.galleryID(0)
    }
  }

  package func tiles(in gallery: GalleryID) throws -> [Tile] {
    try database.rows(Self.tileQuery, gallery, read: Self.tile)
  }

  package func pictures(in gallery: GalleryID) throws -> [Picture] {
    try database.rows(
      Self.pictureQuery + " WHERE gallery = ? AND trashed_at IS NULL ORDER BY position", gallery,
      read: Self.picture)
  }

  /// In the order asked for, trashed or not. Those that do not exist are left out.
  package func pictures(_ ids: [PictureID]) throws -> [Picture] {
    let query: String = Self.pictureQuery + " WHERE id = ?"
    return try read { try ids.compactMap { try database.first(query, $0, read: Self.picture) } }
  }

  static func gallery(_ row: Row) -> Gallery {
    Gallery(
      id: row.galleryID(0), name: row.text(1) ?? "", count: row.int(2),
      cover: row.isNull(3) ? nil : row.pictureID(3))
  }

  static func tile(_ row: Row) -> Tile {
    Tile(
      id: row.pictureID(0), aspectRatio: Float(row.double(1)), isLoading: row.int(2) != 0,
      averageColor: row.isNull(3) ? nil : UInt32(truncatingIfNeeded: row.int(3)))
  }

  static func picture(_ row: Row) throws -> Picture {
    guard let state = row.text(4).flatMap(Picture.State.init) else {
      throw LibraryError.damaged(tr("picture \(row.int(0)) has an unknown state"))
    }
    return Picture(
      id: row.pictureID(0), gallery: row.galleryID(1), title: row.text(2) ?? "",
      note: row.text(3) ?? "", state: state, error: row.text(5), source: row.text(6),
      page: row.text(7), original: try original(row), addedAt: row.int64(8) / 1_000_000)
  }

  private static func original(_ row: Row) throws -> Original? {
    guard let sha256 = row.text(9) else { return nil }
    guard let format = row.text(11).flatMap(PictureFormat.init) else {
      throw LibraryError.damaged(tr("picture \(row.int(0)) has an unknown format"))
    }
    let facts = PictureFacts(
      format: format, width: row.int(12), height: row.int(13), frameCount: row.int(14),
      hasAlpha: row.int(15) != 0, averageColor: UInt32(truncatingIfNeeded: row.int(16)),
      takenAt: row.text(17))
    return Original(sha256: sha256, byteCount: row.int(10), facts: facts)
  }
}
