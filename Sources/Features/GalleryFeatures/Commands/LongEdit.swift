import GalleryStore
import Localization
import Observation

/// The edit of very many pictures that is being saved, if there is one.
@MainActor @Observable
package final class LongEdit {
  private var latest: WriteProgress?

  init(of writer: LibraryWriter) {
    writer.didProgress = { [weak self] progress in
      if progress != nil || self?.latest != nil { self?.latest = progress }
    }
  }

  package var progress: JobProgress? { latest.map { JobProgress(done: $0.done, total: $0.total) } }

  package var label: String {
    switch latest?.activity {
    case .sorting: tr("Sorting…")
    case .trashing: tr("Moving to the trash…")
    case .restoring: tr("Restoring pictures…")
    case .moving, nil: tr("Moving pictures…")
    }
  }

  /// The library stays as it was, and the window shows it so again.
  package func cancel() { latest?.cancellation.cancel() }
}
