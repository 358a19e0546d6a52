import GalleryModel
import Observation
import PixelGeometry

/// The ways of looking that change no picture. They belong to one window, and are not saved.
@MainActor @Observable
package final class Study {
  package var isMirrored: Bool = false
  package var isGrey: Bool = false

  package func applied(to image: AdjustedImage) -> AdjustedImage {
    guard isMirrored else { return image }
    var mirrored = image
    mirrored.adjustments.orientation = image.adjustments.orientation.followed(by: .mirrored)
    return mirrored
  }

  /// The turn of a picture that looks like `seen` on the screen.
  func turn(lookingLike seen: Orientation) -> Orientation {
    isMirrored ? Orientation.mirrored.followed(by: seen).followed(by: .mirrored) : seen
  }
}
