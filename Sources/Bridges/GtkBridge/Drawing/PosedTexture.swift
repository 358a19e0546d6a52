import DragDrop
import PixelGeometry

/// A texture, and what is done to it as it is drawn. Turning one therefore copies no pixels.
package struct PosedTexture: Equatable {
  package let texture: Texture
  package let orientation: Orientation
  /// The part that shows, in shares of the texture's size. Nil is all of it.
  package let part: Rect?
  package var isGrey: Bool = false

  package init(_ texture: Texture, orientation: Orientation = .upright, part: Rect? = nil) {
    self.texture = texture
    self.orientation = orientation
    self.part = part
  }

  package func greyed(_ isGrey: Bool) -> PosedTexture {
    var greyed = self
    greyed.isGrey = isGrey
    return greyed
  }
}

extension Painter {
  /// With `hasSquarePixels`, the texture must have been made of RGBA.
  package func draw(_ posed: PosedTexture, in frame: Rect, hasSquarePixels: Bool = false) {
    greyed(posed.isGrey) {
      oriented(posed.orientation, in: frame) { unturned in
        let part = posed.part ?? Rect(x: 0, y: 0, width: 1, height: 1)
        let (width, height) = (unturned.width / part.width, unturned.height / part.height)
        let whole = Rect(
          x: unturned.x - part.x * width, y: unturned.y - part.y * height, width: width,
          height: height)
        let body = {
          hasSquarePixels
            ? drawSquarePixels(posed.texture, in: whole, within: unturned)
            : draw(posed.texture, in: whole)
        }
        if posed.part == nil { body() } else { clipped(to: unturned, body) }
      }
    }
  }

}
