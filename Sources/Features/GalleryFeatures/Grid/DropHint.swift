import GalleryModel
import Localization
import Observation
import Texts

/// What a release would do, or why it would do nothing, where the target's own look cannot say so.
@MainActor @Observable
package final class DropHint {
  package private(set) var text: String?
  /// The pictures that a dragged tag would go to.
  package private(set) var pictures: PictureSet = []

  func show(_ new: String?, for targets: PictureSet = []) {
    if text != new { text = new }
    if pictures != targets { pictures = targets }
  }

  /// Nothing is said for no pictures.
  func show(tagging targets: PictureSet, with tag: Tag) {
    let name = tag.name.shortened(to: 40)
    let text = tr(targets.count, "Tag {n} picture “\(name)”", "Tag {n} pictures “\(name)”")
    show(targets.isEmpty ? nil : text, for: targets)
  }
}
