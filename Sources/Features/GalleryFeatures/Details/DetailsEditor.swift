import GalleryModel
import Observation
import Texts

/// What the details panel shows and saves. Each keystroke saves only the field that it changed.
@MainActor @Observable
package final class DetailsEditor {
  private final class TypingRun {
    let ids: PictureSet
    var hasUndoStep: Bool = false

    init(ids: PictureSet) {
      self.ids = ids
    }
  }

  private let selection: SelectionModel
  private let details: PictureDetails
  private let pictures: PictureCommands
  /// What an emptied title goes back to, rather than to the last letter that was deleted.
  @ObservationIgnored private var titleBeforeTyping: (picture: PictureID, text: String?)?
  private var unsavedCount: Int = 0
  /// The run of typing in a common note that is under way.
  @ObservationIgnored private var run: TypingRun?
  /// The latest common note, while an earlier one is being saved.
  @ObservationIgnored private var waitingNote: String?

  init(selection: SelectionModel, details: PictureDetails, pictures: PictureCommands) {
    self.selection = selection
    self.details = details
    self.pictures = pictures
  }

  /// The one selected picture. Its details are read on demand, even if its cell is out of view.
  package var picture: Picture? {
    if let id = selection.soleID { details.prefetch([id]) }
    return selection.solePicture
  }

  /// Whether something that was typed is still on its way to the library.
  package var isSaving: Bool { unsavedCount > 0 }

  /// Ends a run of typing. Call it when a field loses the focus.
  package func endTyping() {
    titleBeforeTyping = nil
    saveWaitingNote()
    run = nil
  }

  package func setTitle(_ text: String, of id: PictureID) {
    if titleBeforeTyping?.picture != id { titleBeforeTyping = (id, details[id]?.title) }
    save(PicturePatch(title: text.trimmed.isEmpty ? titleBeforeTyping?.text : text), to: id)
  }

  package func setNote(_ text: String, of id: PictureID) {
    save(PicturePatch(note: text), to: id)
  }

  /// Gives several pictures one note. Keystrokes that come while thousands are saved are saved together.
  package func setNote(_ text: String, of ids: PictureSet) {
    if ids.count == 1, let id = ids.first { return setNote(text, of: id) }
    if run?.ids != ids {
      endTyping()
      run = TypingRun(ids: ids)
      selection.contents.keptInView.formUnion(ids)
    }
    waitingNote = text
    if unsavedCount == 0 { saveWaitingNote() }
  }

  private func saveWaitingNote() {
    guard let text = waitingNote.take(), let run else { return }
    let patches = Dictionary(uniqueKeysWithValues: run.ids.map { ($0, PicturePatch(note: text)) })
    // The run's first keystroke may still be on its way.
    let goesOn = run.hasUndoStep || unsavedCount > 0
    unsavedCount += 1
    pictures.editor.perform(.describeEach(patches), joining: goesOn ? .typingOn : .never) {
      [self] effect in
      if effect?.changedAnything == true { run.hasUndoStep = true }
      didSave()
    }
  }

  private func didSave() {
    unsavedCount -= 1
    if unsavedCount == 0 { saveWaitingNote() }
  }

  private func save(_ patch: PicturePatch, to id: PictureID) {
    // A search result must not vanish under the user's hands when its text stops matching.
    selection.contents.keptInView.insert(id)
    unsavedCount += 1
    pictures.describe(id, with: patch) { [weak self] in self?.didSave() }
  }
}
