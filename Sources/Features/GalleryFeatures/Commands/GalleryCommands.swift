import GalleryModel
import Localization
import Texts

/// The edits of the list of galleries.
@MainActor
package struct GalleryCommands {
  let editor: WindowEditor
  let galleries: GalleryIndex

  /// Makes a gallery at the end of the list. A blank name takes the next free "Gallery N". `done` gets
  /// nil if the gallery was not made.
  package func create(named name: String = "", then done: @escaping @MainActor (GalleryID?) -> Void)
  {
    editor.perform(.createGallery(name: name.trimmed.isEmpty ? nil : name, before: nil)) {
      done($0?.gallery)
    }
  }

  package func rename(_ id: GalleryID, to name: String) {
    editor.perform(.renameGallery(id, name))
  }

  package func trash(_ id: GalleryID) {
    let name = galleries[id]?.name.shortened(to: 40) ?? ""
    editor.perform(.trashGallery(id), saying: tr("“\(name)” moved to the trash"))
  }

  func move(_ id: GalleryID, before anchor: GalleryID?) {
    editor.perform(.moveGallery(id, before: anchor), preview: .exact([]))
    galleries.slots.move([id.slot], before: anchor?.slot)
  }
}
