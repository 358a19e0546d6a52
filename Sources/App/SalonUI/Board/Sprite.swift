import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import PixelGeometry

/// One picture of a board, with the textures that it has at hand. It holds all that a frame needs of the picture, so
/// that drawing thousands looks nothing up.
@MainActor
final class Sprite {
  struct Level {
    let texture: Texture
    /// The width that it was asked for at, before the turns. A small original gives less.
    let width: Int
    var lastFrame: Int
  }

  private(set) var picture: Picture
  private(set) var orientation: Orientation = .upright
  private(set) var hasAlpha: Bool = false
  private(set) var averageColor: Color?
  /// From the narrowest up.
  var levels: [Level] = []
  var isLoading: Bool = false
  /// Why its thumbnail could not be made.
  var failure: String?

  init(_ picture: Picture) {
    self.picture = picture
    follow(picture)
  }

  /// A failure is forgotten, since the original may have been repaired.
  func follow(_ new: Picture) {
    if new.image?.unturned != picture.image?.unturned { levels = [] }
    picture = new
    failure = nil
    orientation = new.adjustments.orientation
    hasAlpha = new.original?.facts.hasAlpha == true
    averageColor = new.original.map { Color($0.facts.averageColor) }
  }

  /// The index of the level that is best at a width.
  func level(for width: Int) -> Int? {
    levels.indices.max {
      TextureFit(texture: levels[$0].width, drawn: width)
        < TextureFit(texture: levels[$1].width, drawn: width)
    }
  }
}
