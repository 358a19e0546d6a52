import GalleryStore
import Localization

/// Makes a gallery when another program has trashed the last one, so that a window has one to show.
@MainActor
final class LastGalleryGuard: ChangeSubscriber {
  private let galleries: GalleryIndex
  private let writer: LibraryWriter
  private let health: LibraryHealth

  init(galleries: GalleryIndex, writer: LibraryWriter, health: LibraryHealth) {
    self.galleries = galleries
    self.writer = writer
    self.health = health
  }

  func apply(_ changes: ChangeSet) {
    guard galleries.live.allSatisfy(\.isSmart) else { return }
    writer.write {
      try $0.galleryEdits.ensureOneExists()
    } then: { [health] result in
      if case .failure(let error) = result {
        health.report(tr("No gallery was made."), because: error)
      }
    }
  }
}
