import GalleryModel
import SQLiteBridge

extension PictureID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

extension GalleryID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

extension OrderKey: SQLArgument {
  package var sqlValue: SQLValue { .blob(bytes) }
}

extension Lifecycle: SQLArgument {
  package var sqlValue: SQLValue { .text(rawValue) }

  /// What goes into the column `trashed_at` beside this lifecycle.
  func trashedAt(_ now: Int64) -> Int64? { self == .trashed ? now : nil }
}

extension Row {
  func pictureID(_ column: StaticString) -> PictureID { PictureID(int64(column)) }
  func galleryID(_ column: StaticString) -> GalleryID { GalleryID(int64(column)) }
  func key(_ column: StaticString) -> OrderKey { OrderKey(bytes: bytes(column)) }

  func lifecycle(_ column: StaticString) throws -> Lifecycle {
    guard let lifecycle = Lifecycle(rawValue: text(column)) else {
      throw LibraryError.damaged(.unknownValue(column: column.description))
    }
    return lifecycle
  }
}
