import GalleryModel
import Observation

/// What a release would do, or why it would do nothing, where the target's own look cannot say so.
@MainActor @Observable
package final class DropHint {
  package private(set) var text: String?
  /// The pictures that a dragged tag would go to.
  private(set) var pictures: Set<PictureID> = []

  func show(_ new: String?, for targets: Set<PictureID> = []) {
    if text != new { text = new }
    if pictures != targets { pictures = targets }
  }
}
