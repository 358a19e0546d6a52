import GalleryModel
import GalleryStore
import Localization
import Posix

/// Recently Deleted.
extension LibrarySession {
  private nonisolated static let roomForDeleting: Int = 16 << 20

  /// Each goes back to its old place in its gallery.
  package func restore(_ ids: [PictureID]) {
    guard let first = ids.first else { return }
    let subject: String = subject(count: ids.count, first: first)
    perform(.restore(ids), previewedBy: nil) { [weak self] effect in
      guard let effect else { return }
      self?.notify(
        Notice(
          tr(ids.count, "\(subject) restored"),
          action: Notice.Action(label: tr("Show")) { self?.show(effect) }))
    }
  }

  package func restoreGallery(_ id: GalleryID) {
    perform(.restoreGallery(id))
  }

  /// Cannot be undone, so ask first. The undo steps of what it destroys are passed over from then on.
  package func deleteForever(_ purge: Purge) {
    // The space comes back only after the deletion is recorded, which a full disk would refuse.
    library.submit { [thumbnails] library, _ in
      try thumbnails.makeRoom(for: Self.roomForDeleting, at: library.location.root)
    } then: { result in
      if case .failure(let error) = result {
        Console.warn(tr("old temporary files were not removed: \(error)"))
      }
    }
    write { library, _ in try library.purge(purge) }
    // After the commit: a file must outlive every row that names it.
    library.submit { [thumbnails] library, _ in
      try thumbnails.removeThumbnails(of: library.removeDiscardedOriginals())
    } then: { [weak self] result in
      if case .failure(let error) = result {
        self?.report(tr("The disk space was not given back"), because: error)
      }
      // An older backup would bring the pictures back without their files.
      self?.backUp(isForced: true)
    }
  }
}
