import GalleryModel
import GalleryStore
import Localization

/// What can be done with the pictures and galleries in the trash.
@MainActor
package struct TrashCommands {
  let editor: WindowEditor
  let details: PictureDetails
  let housekeeping: Housekeeping
  let notices: Inbox<Notice>

  /// Each goes back to its old place in its gallery.
  package func restore(_ ids: [PictureID]) {
    guard !ids.isEmpty else { return }
    let name = details.name(of: ids)
    editor.perform(.restore(ids)) { effect in
      guard let effect else { return }
      notices.post(
        Notice(tr(ids.count, "\(name) restored"), action: editor.showAction(for: effect)))
    }
  }

  package func restoreGallery(_ id: GalleryID) {
    editor.perform(.restoreGallery(id))
  }

  /// Purging cannot be undone, so the caller asks first. Undo then skips the steps of what was purged.
  package func deleteForever(_ purge: Purge) {
    editor.write(mayFreeSpace: true) {
      try $0.purging.purge(purge)
    } then: { purged in
      guard purged != nil else { return }
      housekeeping.finishPurge {
        editor.report(tr("Not all of its files were removed."), because: $0)
      }
    }
  }
}
