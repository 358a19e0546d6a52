import Exchange
import GalleryModel
import Texts

@MainActor
extension Picture {
  /// Compiled once, since a slide asks for its caption in every frame of a fade or a video.
  private static let cameraName: Regex<(Substring, Substring?)> =
    /(?i)(IMG|_MG|_?DSC[FN]?|PXL|DJI|GOPR|VID|MVI)[-_]?\d{4}[-_\d]*|P\d{7}/

  /// What the audience reads under it. Nil for a name that a camera gave it, and for a blank page.
  package var slideCaption: String? {
    guard title.wholeMatch(of: Self.cameraName) == nil, title != BlankPage.title else { return nil }
    return title.withoutControlCharacters.shortened(to: 300)
  }
}
