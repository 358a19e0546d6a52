import DragDrop
import GalleryModel
import GtkBridge

/// The picture at the top of the details panel, or a pile of the first few.
@MainActor
final class DetailsPreview {
  private static let height: Double = 150
  /// The pictures' rotations in degrees, from the top of the pile down.
  private static let tilts: [Double] = [0, 6, -6]

  let root: Canvas = Canvas().sized(height: Int(height))

  private let width: Double
  private let textures: ThumbnailTextures
  private var cards: [(facts: PictureFacts, frame: Rect, texture: PosedTexture?)] = []

  init(width: Double, textures: ThumbnailTextures) {
    self.width = width
    self.textures = textures
    root.draw = { [weak self] painter, _ in self?.draw(with: painter) }
  }

  isolated deinit {
    textures.want([], for: self)
  }

  func show(_ images: [AdjustedImage]) {
    let area = Rect(x: 0, y: 0, width: width, height: Self.height).inset(
      by: images.count > 1 ? 14 : 0)
    let frames = images.map {
      area.fitting(aspectRatio: min(max(Double($0.facts.aspectRatio), 0.1), 10))
    }
    let needs = zip(images, frames).map { ThumbnailNeed($0, in: $1, scale: root.scale) }
    textures.want(needs, for: self)
    cards = zip(needs, frames).map { ($0.image.facts, $1, textures.texture(for: $0)) }
    root.isVisible = !images.isEmpty
    root.redraw()
  }

  private func draw(with painter: Painter) {
    for (card, tilt) in zip(cards, Self.tilts).reversed() {
      painter.rotated(by: tilt, around: card.frame.center) {
        painter.clipped(to: card.frame, radius: 8) {
          painter.fill(card.frame, Color(card.facts.underlayColor))
          if let texture = card.texture { painter.draw(texture, in: card.frame) }
        }
        let edge = cards.count > 1 ? Color(0xFFFFFF, alpha: 0.7) : Color(0x808080, alpha: 0.2)
        painter.outline(card.frame, radius: 8, width: 1, edge)
      }
    }
  }
}
