import DragDrop
import GalleryModel
import Localization
import Texts

/// The edits of pictures within their galleries. Pointer, keyboard and menu all come through here.
@MainActor
package struct PictureCommands {
  /// Of a larger selection, only so many are checked for being unloaded.
  private static let mostExamined: Int = 1000

  let editor: WindowEditor
  let contents: ContentsCache
  let details: PictureDetails

  /// Puts a gallery's own pictures side by side, in the order given, in front of a slot.
  package func move(_ ids: [PictureID], in list: GalleryContents, before slot: SlotID?) {
    guard let gallery = list.source.gallery, list.canReorder else { return }
    // Under a filter, a drop in place must not take the pictures past hidden ones.
    if list.source.isFiltered, list.stand(ids, before: slot) { return }
    let edit = Edit.move(
      ids, to: Destination(gallery, at: list.anchor(at: slot, skipping: PictureSet(ids))))
    // The edit is submitted first, so that the disk works while the screen is brought up to date.
    if list.section(before: slot)?.isFolded == true {
      editor.perform(edit, preview: .outline(gallery))
      list.slots.remove(ids.slots)
    } else {
      // A filtered list is not the gallery's own, which must still hear of the move.
      editor.perform(edit, preview: list.source.isFiltered ? .placeholder : .exact(ids))
      list.slots.move(ids.slots, before: slot)
    }
  }

  func swap(_ one: PictureID, _ other: PictureID) {
    editor.perform(.swap(one, other))
  }

  /// `copies` are those that the pictures' tiles stand for too.
  package func trash(_ ids: [PictureID], copies: [PictureID] = []) {
    guard !ids.isEmpty else { return }
    let name = details.name(of: ids)
    let text =
      copies.isEmpty
      ? tr(ids.count, "\(name) moved to the trash")
      : tr(
        copies.count, "Moved to the trash: \(name), and {n} copy elsewhere",
        "Moved to the trash: \(name), and {n} copies elsewhere")
    let all = ids + copies
    // The trash does not keep a picture that has not loaded, so the message must not promise that.
    let loading = ids.prefix(Self.mostExamined).count { details[$0]?.state == .loading }
    let cancelled = tr(
      loading, "{n} picture had not loaded, and was cancelled.",
      "{n} pictures had not loaded, and were cancelled.")
    let message =
      loading == 0 ? text : loading == ids.count ? cancelled : sentences(text.asSentence, cancelled)
    editor.perform(.trash(all), preview: .exact(all), saying: message)
    for list in contents.open where !list.source.holdsTrash { list.remove(all) }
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
