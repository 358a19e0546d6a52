import DragDrop
import GalleryModel
import GalleryStore
import SystemSupport

/// The edits of pictures. Pointer, keyboard and menu all come through here.
extension LibrarySession {
  /// Puts a gallery's own pictures side by side, in the order given, in front of a slot.
  package func move(_ ids: [PictureID], in contents: GalleryContents, before slot: SlotID?) {
    let anchor: PictureID? = contents.anchor(at: slot, skipping: Set(ids))
    perform(
      .move(ids, to: contents.id, before: anchor),
      previewedBy: { contents.slots.move(ids.map(\.slot), before: slot) })
  }

  package func trash(_ ids: [PictureID]) {
    guard let first = ids.first else { return }
    let subject: String = subject(count: ids.count, first: first)
    let preview: () -> Void = { self.removeFromScreen(ids) }
    perform(.trash(ids), previewedBy: preview) { [weak self] effect in
      guard let self, let effect, effect.inverse != .nothing else { return }
      notify(Notice("\(subject) moved to the trash", action: undoAction(for: effect)))
    }
  }

  func removeFromScreen(_ ids: [PictureID]) {
    for contents in openContents { contents.slots.remove(ids.map(\.slot)) }
  }

  /// "“Dunes”" or "3 pictures".
  func subject(count: Int, first: PictureID) -> String {
    guard count == 1, let title = details[first]?.title else {
      return counted(count, "picture", "pictures")
    }
    return "“\(title.shortened(to: 40))”"
  }

  /// Takes back this very edit, even if others have been made since.
  func undoAction(for effect: Effect) -> Notice.Action {
    Notice.Action(label: "Undo") { [weak self] in
      guard let self else { return }
      write(then: show) { library, history in
        let isLatest: Bool = history.next(.undo) == effect.inverse
        let undone: Effect = try library.apply(effect.inverse)
        if isLatest {
          history.step(.undo, inverse: undone.inverse)
        } else {
          history.record(undone.inverse)
        }
        return undone
      }
    }
  }
}
