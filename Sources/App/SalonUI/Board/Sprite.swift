import DragDrop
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

  /// A texture of a picture that is drawn smaller than this need not fit to the pixel.
  private static let smallWidth: Int = 100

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

  /// The index of the narrowest level that is sharp at a width, or else of the widest.
  func level(for width: Int) -> Int? {
    for index in levels.indices where 20 * levels[index].width >= 19 * width { return index }
    return levels.indices.last
  }

  /// Whether a level is as good as a new one would be. Scaling on the way to the screen is soft, and slow without a GPU.
  static func serves(_ level: Int, width: Int) -> Bool {
    width < smallWidth
      ? 20 * level >= 19 * width && 3 * level <= 4 * width + 3 : abs(level - width) <= 1
  }
}
