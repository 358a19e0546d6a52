import Exchange
import GalleryModel
import Texts

extension Picture {

  /// What the audience reads under it. Nil for a name that a camera gave it, and for a blank page.
  package var slideCaption: String? {
    guard !CameraName.matches(title), title != BlankPage.title else { return nil }
    return title.withoutControlCharacters.shortened(to: 300)
  }
}
