import DragDrop
import GalleryModel
import GalleryStore
import Localization
import Messages
import Posix
import Texts

/// The edits of pictures. Pointer, keyboard and menu all come through here.
extension LibrarySession {
  /// Puts a gallery's own pictures side by side, in the order given, in front of a slot.
  package func move(_ ids: [PictureID], in contents: GalleryContents, before slot: SlotID?) {
    guard let gallery = contents.gallery else { return }
    let anchor: PictureID? = contents.anchor(at: slot, skipping: Set(ids))
    perform(
      .move(ids, to: gallery, before: anchor),
      previewedBy: { contents.slots.move(ids.slots, before: slot) })
  }

  package func trash(_ ids: [PictureID]) {
    guard let first = ids.first else { return }
    let subject: String = subject(count: ids.count, first: first)
    let preview: () -> Void = { self.removeFromScreen(ids) }
    perform(.trash(ids), previewedBy: preview) { [weak self] effect in
      guard let self, let effect, effect.inverse != .nothing else { return }
      notify(
        Notice(tr(ids.count, "\(subject) moved to the trash"), action: undoAction(for: effect)))
    }
  }

  package func sort(_ ids: [PictureID]?, in gallery: GalleryID, by order: PictureOrder) {
    perform(.sort(ids, in: gallery, by: order))
  }

  /// Saves what is typed. Changes in a row to one picture are one undo step.
  package func describe(_ id: PictureID, title: String, note: String) {
    write { library, history in
      let effect: Effect = try library.apply(.describe(id, title: title, note: note))
      if case .describe(id, _, _) = history.next(.undo), history.next(.redo) == nil {
        return effect
      }
      history.record(effect.inverse)
      return effect
    }
  }

  /// Answers once every edit so far is on disk. One that failed has said so already.
  package func confirmSaved() {
    write(previewedBy: nil) { [weak self] effect in
      if effect != nil {
        self?.notify(Notice(tr("Everything is saved. Salon saves after every change.")))
      }
    } _: { _, _ in
      Effect()
    }
  }

  /// Returns once every edit so far has been saved and shown, or has failed.
  package func waitUntilSaved() async {
    await withCheckedContinuation { continuation in
      library.submit({ _, _ in }, then: { _ in continuation.resume() })
    }
  }

  /// A copy for another application to open.
  package func handOut(_ id: PictureID) async -> FilePath? {
    do { return try await HandOut(session: self).file(for: id) } catch {
      notify(Notice(tr("The picture could not be handed over"), because: error))
      return nil
    }
  }

  func removeFromScreen(_ ids: [PictureID]) {
    for contents in openContents where contents.scope != .trash {
      contents.slots.remove(ids.slots)
    }
  }

  /// "“Dunes”" or "3 pictures".
  func subject(count: Int, first: PictureID) -> String {
    guard count == 1, let title = details[first]?.title else {
      return pictureCount(count)
    }
    return tr("“\(title.shortened(to: 40))”")
  }

  /// Takes back this very edit, even if others have been made since.
  func undoAction(for effect: Effect) -> Notice.Action {
    Notice.Action(label: tr("Undo")) { [weak self] in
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
