import GalleryModel
import GalleryStore

/// Fills `loading` rows, which already hold the pictures' places.
package struct Placeholders: ImportTarget {
  package static let keepsOrder: Bool = false

  package init() {}

  package func save(_ staged: StagedPicture, as id: PictureID, in library: Transaction) throws
    -> ImportEdits.Completion
  {
    try library.importEdits.complete(id, with: staged)
  }

  package func save(_ outcome: ImportOutcome, of id: PictureID, in library: Transaction) throws
    -> Bool
  {
    guard case .failed(let error) = outcome else { return try library.importEdits.cancel(id) }
    return try library.importEdits.fail(id, code: ImportError(error).code())
  }
}
