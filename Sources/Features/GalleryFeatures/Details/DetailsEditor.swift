import GalleryModel
import Observation
import Texts

/// What the details panel shows and saves. Each keystroke saves only the field that it changed.
@MainActor @Observable
package final class DetailsEditor {
  private let selection: SelectionModel
  private let details: PictureDetails
  private let pictures: PictureCommands
  /// What an emptied title goes back to, rather than to the last letter that was deleted.
  @ObservationIgnored private var titleBeforeTyping: (picture: PictureID, text: String?)?
  private var unsavedCount: Int = 0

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
  }

  package func setTitle(_ text: String, of id: PictureID) {
    if titleBeforeTyping?.picture != id { titleBeforeTyping = (id, details[id]?.title) }
    save(PicturePatch(title: text.trimmed.isEmpty ? titleBeforeTyping?.text : text), to: id)
  }

  package func setNote(_ text: String, of id: PictureID) {
    save(PicturePatch(note: text), to: id)
  }

  private func save(_ patch: PicturePatch, to id: PictureID) {
    // A search result must not vanish under the user's hands when its text stops matching.
    selection.contents.keptInView.insert(id)
    unsavedCount += 1
    pictures.describe(id, with: patch) { [weak self] in self?.unsavedCount -= 1 }
  }
}
