import GalleryModel
import GalleryStore
import Posix

/// Fills `loading` rows, which already hold the pictures' places.
package struct Placeholders: ImportTarget {
  package static let keepsOrder: Bool = false

  private let offersRetry: Bool

  /// Only the window offers Retry. Without it, a picture that meets a fault of this system stays
  /// loading, so that the next run goes on with it.
  package init(offersRetry: Bool) {
    self.offersRetry = offersRetry
  }

  package func save(_ staged: StagedPicture, as id: PictureID, in library: Transaction) throws
    -> ImportEdits.Completion
  {
    try library.importEdits.complete(id, with: staged)
  }

  package func save(_ outcome: ImportOutcome, of id: PictureID, in library: Transaction) throws
    -> ImportOutcome
  {
    guard case .failed(let error) = outcome else {
      return try library.importEdits.cancel(id) ? outcome : .notPending
    }
    if error is SystemError, !offersRetry { return .postponed(error) }
    let wasPending = try library.importEdits.fail(id, code: ImportError(error).code())
    return wasPending ? outcome : .notPending
  }
}
