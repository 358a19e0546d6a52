import Exchange
import GalleryModel
import Texts

extension Picture {
  /// What the audience reads under it. Nil for a name that a camera gave it, and for a blank page.
  package var slideCaption: String? {
    let cameraName = /(?i)(IMG|_MG|_?DSC[FN]?|PXL|DJI|GOPR|VID|MVI)[-_]?\d{4}[-_\d]*|P\d{7}/
    guard title.wholeMatch(of: cameraName) == nil, title != BlankPage.title else { return nil }
    return title.withoutControlCharacters.shortened(to: 300)
  }
}
