/// How well a texture's width suits the width in pixels at which a board draws the picture. Scaling on the way to
/// the screen is soft, and slow without a GPU.
package struct TextureFit: Comparable {
  /// A texture of a picture that is drawn smaller than this need not fit to the pixel.
  private static let smallWidth: Int = 100

  private let texture: Int
  private let drawn: Int

  package init(texture: Int, drawn: Int) {
    self.texture = texture
    self.drawn = drawn
  }

  /// Whether it is as good as a new texture would be.
  package var isGood: Bool {
    drawn < Self.smallWidth ? isWideEnough && 3 * texture <= 4 * drawn + 3 : texture == drawn
  }

  /// The better fit is the greater.
  package static func < (left: TextureFit, right: TextureFit) -> Bool {
    guard left.isWideEnough == right.isWideEnough else { return right.isWideEnough }
    return left.distance > right.distance
  }

  private var isWideEnough: Bool { 20 * texture >= 19 * drawn }
  private var distance: Int { abs(texture - drawn) }
}
