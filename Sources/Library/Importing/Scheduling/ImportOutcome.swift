import GalleryModel
import GalleryStore
import Posix

/// What became of one picture of an import.
package enum ImportOutcome: Sendable {
  case added(PictureID)
  case duplicate(Duplicate)
  /// The picture keeps its place, and can be retried.
  case failed(any Error)
  /// The source is no picture, and trying again would not help.
  case refused(any Error)
  /// The library cannot be written now. Nothing was saved, and a placeholder is still loading.
  case postponed(any Error)
  /// The job's placeholder was cancelled, or a concurrent process filled it first.
  case notPending

  /// The one rule for what a failure to load means. A download can be tried again, and so can a
  /// picture that met a fault of this system, whose plan may hold its only copy.
  init(failure error: any Error, of plan: ImportPlan) {
    if let fault = error as? SystemError {
      self = fault.isDiskFull ? .postponed(error) : .failed(error)
    } else {
      self = plan.host == nil ? .refused(error) : .failed(error)
    }
  }

  init(_ completion: ImportEdits.Completion) {
    self =
      switch completion {
      case .added(let id): .added(id)
      case .duplicate(let duplicate): .duplicate(duplicate)
      case .notPending: .notPending
      }
  }

  /// Whether the plan will never be loaded again, so that its spooled files can go.
  var isFinal: Bool {
    switch self {
    case .added, .duplicate, .refused: true
    case .failed, .postponed, .notPending: false
    }
  }
}
