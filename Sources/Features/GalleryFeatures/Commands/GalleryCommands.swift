import GalleryModel
import Localization
import Texts

/// The edits of the list of galleries.
@MainActor
package struct GalleryCommands {
  let editor: WindowEditor
  let galleries: GalleryIndex
  let notices: Inbox<Notice>

  /// Makes the next free "Gallery N" at the end of the list.
  package func create(then done: @escaping @MainActor (GalleryID) -> Void) {
    editor.perform(.createGallery(name: nil, before: nil)) { effect in
      if let gallery = effect?.gallery { done(gallery) }
    }
  }

  package func rename(_ id: GalleryID, to name: String) {
    editor.perform(.renameGallery(id, name))
  }

  package func trash(_ id: GalleryID) {
    let name = galleries[id]?.name.shortened(to: 40) ?? ""
    editor.perform(.trashGallery(id)) { effect in
      guard let effect, effect.changedAnything else { return }
      notices.post(
        Notice(tr("“\(name)” moved to the trash"), action: editor.undoAction(for: effect)))
    }
  }

  func move(_ id: GalleryID, before anchor: GalleryID?) {
    editor.perform(.moveGallery(id, before: anchor), preview: .exact([]))
    galleries.slots.move([id.slot], before: anchor?.slot)
  }
}
