import GalleryModel
import GalleryStore
import SQLiteBridge

enum BenchLibrary {
  /// The originals have rows and no files, which nothing here reads.
  static func fill(_ location: LibraryLocation, count: Int) throws {
    let words = ["Harbour", "Café", "北京", "dunes", "portrait", "winter", "study"]
    let arrivals = (0..<count).map {
      Arrival(texts: PictureTexts(title: "\(words[$0 % 7]) \($0)"), plan: "")
    }
    try Connection(to: location).write {
      _ = try $0.apply(.add(arrivals, to: Destination(.galleryNamed("Everything"))))
    }
    try Database(path: location.database).execute(
      script: """
        INSERT INTO originals (id, sha256, byte_count, format, width, height, frame_count, has_alpha,
          average_color, taken_at)
        SELECT id, lower(hex(randomblob(32))), 1, 'jpeg', 600 + id * id % 7 * 200, 1000, 1, 0, 0,
          (2020 + id % 6) || '-05-17T12:00:00' FROM pictures;
        UPDATE pictures SET state = 'ready', original = id, average_color = 0,
          (sha256, aspect_ratio) = (SELECT sha256, width / 1000.0 FROM originals WHERE id = pictures.id);
        DELETE FROM imports
        """)
  }
}
