import DragDrop
import GalleryModel
import Localization

/// The edits of pictures within their galleries. Pointer, keyboard and menu all come through here.
@MainActor
package struct PictureCommands {
  let editor: WindowEditor
  let contents: ContentsCache
  let details: PictureDetails

  /// Puts a gallery's own pictures side by side, in the order given, in front of a slot.
  package func move(_ ids: [PictureID], in list: GalleryContents, before slot: SlotID?) {
    guard list.source.canReorder, let container = list.source.dropContainer else { return }
    let destination = Destination(container, before: list.anchor(at: slot, skipping: Set(ids)))
    // The edit is submitted first, so that the disk works while the screen is brought up to date.
    editor.perform(.move(ids, to: destination), preview: .exact(ids))
    list.slots.move(ids.slots, before: slot)
  }

  package func trash(_ ids: [PictureID]) {
    guard !ids.isEmpty else { return }
    let name = details.name(of: ids)
    editor.perform(
      .trash(ids), preview: .exact(ids), saying: tr(ids.count, "\(name) moved to the trash"))
    for list in contents.open where !list.source.holdsTrash { list.slots.remove(ids.slots) }
  }

  /// Nil sorts the whole gallery.
  func sort(_ ids: [PictureID]?, in gallery: GalleryID, by order: PictureOrder) {
    editor.perform(.sort(ids, in: gallery, by: order))
  }

  /// Saves what is typed. Changes in a row to one picture are one undo step. `done` is called whether
  /// or not it was saved.
  func describe(
    _ id: PictureID, with patch: PicturePatch, then done: @escaping @MainActor () -> Void = {}
  ) {
    editor.perform(.describe(id, patch), joining: .typing) { _ in done() }
  }
}
