import DragDrop
import GalleryModel
import Localization

/// What the pointer, the keys and the menus do with the shelf.
@MainActor
package struct ShelfCommands {
  let shelf: Shelf
  let editor: WindowEditor
  let transfers: TransferCommands
  let navigation: Navigation
  let selection: SelectionModel
  let details: PictureDetails
  let notices: Inbox<Notice>
  let announcements: Inbox<String>

  /// `done` is called whether or not it was saved.
  package func add(_ ids: [PictureID], then done: @escaping @MainActor () -> Void = {}) {
    let name = details.name(of: ids)
    editor.perform(.shelve(ids)) { effect in
      done()
      guard let effect else { return }
      if effect.changedAnything {
        announcements.post(tr(ids.count, "\(name) put on the shelf"))
      } else {
        notices.post(Notice(tr(ids.count, "\(name) already on the shelf")))
      }
    }
  }

  package func remove(_ ids: [PictureID]) {
    editor.perform(
      .unshelve(ids), saying: tr(ids.count, "\(details.name(of: ids)) taken off the shelf"))
  }

  package func clear() {
    editor.perform(.unshelve(nil), saying: tr("The shelf was cleared"))
  }

  /// Does what a drop of the pile does: after the selection, or at the end if there is none.
  package func place() {
    guard let gallery = navigation.source.gallery else { return }
    let transfer = Transfer(shelf.ids, from: .shelf, moves: false, isPile: true)
    transfers.send(transfer, to: Destination(gallery, at: selection.insertionPoint)) {
      navigation.reveal($0, in: gallery)
    }
  }

}
