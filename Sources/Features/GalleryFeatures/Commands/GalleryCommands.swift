import GalleryModel
import GalleryStore
import Localization
import Messages
import Texts

/// The edits of the tree of galleries.
@MainActor
package struct GalleryCommands {
  let editor: WindowEditor
  let galleries: GalleryIndex
  let navigation: Navigation
  let notices: Inbox<Notice>

  /// Makes a gallery at the end of the list, or of a parent's. A blank name takes the next free
  /// "Gallery N". `done` gets nil if the gallery was not made.
  package func create(
    named name: String = "", in parent: GalleryID? = nil, query: String? = nil,
    then done: @escaping @MainActor (GalleryID?) -> Void
  ) {
    let wanted = name.trimmed.isEmpty ? nil : name
    editor.perform(.createGallery(name: wanted, at: GalleryPlace(in: parent), query: query)) {
      done($0?.gallery)
    }
  }

  /// Puts the copy right below the gallery, and shows it.
  package func duplicate(_ id: GalleryID) {
    editor.perform(.duplicateGallery(id, name: nil, at: galleries.tree.place(of: id))) { effect in
      if let copy = effect?.gallery { navigation.open(copy) }
    }
  }

  package func rename(_ id: GalleryID, to name: String) {
    editor.perform(.renameGallery(id, name))
  }

  /// Nil goes back to the gallery's first picture.
  package func setCover(_ picture: PictureID?, of id: GalleryID) {
    editor.perform(.setCover(id, picture))
  }

  package func trash(_ id: GalleryID) {
    let name = galleries[id]?.name.shortened(to: 40) ?? ""
    let inside = galleries.tree.subtree(of: id).count - 1
    let text =
      inside > 0
      ? tr(
        inside, "“\(name)” moved to the trash, with {n} gallery inside it",
        "“\(name)” moved to the trash, with {n} galleries inside it")
      : tr("“\(name)” moved to the trash")
    editor.perform(.trashGallery(id), saying: text)
  }

  /// The galleries that one could be moved into.
  package func possibleParents(of id: GalleryID) -> [Gallery] {
    let inside = Set(galleries.tree.subtree(of: id).map(\.id))
    return galleries.containers.filter { !inside.contains($0.id) && $0.id != galleries[id]?.parent }
  }

  /// Puts a gallery right below its parent, on that one's level.
  package func moveOut(_ id: GalleryID) {
    if let parent = galleries[id]?.parent { move(id, to: galleries.tree.place(of: parent)) }
  }

  /// `preview` says what the caller has already shown of it.
  package func move(_ id: GalleryID, to place: GalleryPlace, preview: Preview? = nil) {
    let parent =
      place.parent == galleries[id]?.parent ? nil : place.parent.flatMap { galleries[$0] }
    let name = galleries[id]?.name.shortened(to: 40) ?? ""
    editor.perform(.moveGallery(id, to: place), preview: preview) { effect in
      guard let effect, effect.changedAnything, let parent else { return }
      let text = tr("“\(name)” moved into “\(parent.name.shortened(to: 40))”")
      notices.post(Notice(text, action: editor.undoAction(for: effect)))
    }
  }
}
