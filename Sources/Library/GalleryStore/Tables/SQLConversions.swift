import GalleryModel
import SQLiteBridge

extension PictureID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

extension GalleryID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

extension SectionID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

extension OriginalID: SQLArgument {
  package var sqlValue: SQLValue { .integer(rawValue) }
}

/// IDs as a JSON array, which a statement reads with `json_each`. One statement for thousands of
/// rows is several times as fast as one for each.
struct IDArray: SQLArgument {
  let sqlValue: SQLValue

  init(_ ids: [OriginalID]) { self.init(ids.map(\.rawValue)) }
  init(_ ids: some Sequence<PictureID>) { self.init(ids.map(\.rawValue)) }

  private init(_ ids: [Int64]) {
    sqlValue = .text("[" + ids.map(String.init).joined(separator: ",") + "]")
  }
}

extension OrderKey: SQLArgument {
  /// Above every key that is in use, to stand for the end in a comparison.
  static let last: OrderKey = OrderKey(bytes: Array(repeating: 0xFF, count: 7))
  /// Below every key that is in use.
  static let first: OrderKey = OrderKey(bytes: [0, 0, 0, 0, 0, 0, 1])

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

  func flag() throws -> Marks.Flag {
    guard let flag = Marks.Flag(rawValue: text("flag")) else {
      throw LibraryError.damaged(.unknownValue(column: "flag"))
    }
    return flag
  }

  func lifecycle(_ column: StaticString) throws -> Lifecycle {
    guard let lifecycle = Lifecycle(rawValue: text(column)) else {
      throw LibraryError.damaged(.unknownValue(column: column.description))
    }
    return lifecycle
  }
}
