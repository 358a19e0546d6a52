import GalleryModel
import Texts

/// What the details panel shows and saves. Each keystroke saves only the field that it changed.
@MainActor
package final class DetailsEditor {
  private let selection: SelectionModel
  private let details: PictureDetails
  private let pictures: PictureCommands
  /// What an emptied title goes back to, rather than to the last letter that was deleted.
  private var titleBeforeTyping: String?

  init(selection: SelectionModel, details: PictureDetails, pictures: PictureCommands) {
    self.selection = selection
    self.details = details
    self.pictures = pictures
  }

  /// The one selected picture. Asking for it has it read, even if its cell is out of view.
  package var picture: Picture? {
    if let id = selection.soleID { details.prefetch([id]) }
    return selection.solePicture
  }

  /// Call it whenever the title's field has been filled from the library.
  package func didShowTitle(of picture: Picture) {
    titleBeforeTyping = picture.title
  }

  package func setTitle(_ text: String, of id: PictureID) {
    save(PicturePatch(title: text.trimmed.isEmpty ? titleBeforeTyping : text), to: id)
  }

  package func setNote(_ text: String, of id: PictureID) {
    save(PicturePatch(note: text), to: id)
  }

  private func save(_ patch: PicturePatch, to id: PictureID) {
    // A search result must not vanish under the user's hands when its text stops matching.
    selection.contents.keptInView.insert(id)
    pictures.describe(id, with: patch)
  }
}
