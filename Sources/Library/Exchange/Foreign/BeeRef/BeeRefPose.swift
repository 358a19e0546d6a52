import Boards
import DragDrop
import GalleryModel
import PixelGeometry

/// How an item lies in a BeeRef scene. Its own pixels are scaled, then turned, then flipped left to right, all
/// about its origin, and that is then put at `x` and `y`.
struct BeeRefPose: Codable, Sendable {
  /// The size of Qt's usual font.
  private static let fontSize: Double = 13

  let x: Double
  let y: Double
  let scale: Double
  let rotation: Double
  let isFlipped: Bool
  let layer: Int
  var opacity: Double = 1
  var isGrey: Bool = false
  /// `x`, `y`, width and height in pixels. What is kept stays where it was.
  var crop: [Double]?

  /// Whether it can be placed, whatever its size.
  var isPossible: Bool {
    placement(of: Rect(x: 0, y: 0, width: 1, height: 1), size: 1).isPossible && scale > 0
  }

  func adjustments(of size: PixelSize) -> Adjustments {
    let area = area(of: size)
    return Adjustments(
      orientation: isFlipped ? .mirrored : .upright, crop: area == PixelArea(size) ? nil : area)
  }

  func placement(ofPicture size: PixelSize) -> Placement {
    let area = area(of: size)
    let rect = Rect(
      x: Double(area.x), y: Double(area.y), width: Double(area.width), height: Double(area.height))
    return placement(of: rect, size: max(rect.width, rect.height))
  }

  /// A flipped text takes the same place, but can be read.
  func placement(ofNote text: String) -> Placement {
    let note = NoteText(text)
    let card = Rect(
      x: 0, y: 0, width: note.width * Self.fontSize, height: note.height * Self.fontSize)
    var placement = placement(of: card, size: Self.fontSize)
    placement.text = text
    return placement
  }

  private func area(of size: PixelSize) -> PixelArea {
    guard let crop, crop.count == 4 else { return PixelArea(size) }
    let whole = crop.map { Int($0.clamped(to: 0...Double(Limits.pixels)).rounded()) }
    return PixelArea(x: whole[0], y: whole[1], width: max(whole[2], 1), height: max(whole[3], 1))
      .clipped(to: size)
  }

  /// A turn followed by a flip is a flip followed by the opposite turn.
  private func placement(of rect: Rect, size: Double) -> Placement {
    let turned = (rect.center * scale).turned(by: rotation, around: .zero)
    var placement = Placement(
      x: (x + (isFlipped ? -turned.x : turned.x)), y: y + turned.y,
      size: (size * scale).clamped(to: Placement.sizes), layer: layer)
    placement.angle = (isFlipped ? -rotation : rotation).remainder(dividingBy: 360)
    placement.opacity = opacity.clamped(to: 0...1)
    placement.isGrey = isGrey
    return placement
  }
}
