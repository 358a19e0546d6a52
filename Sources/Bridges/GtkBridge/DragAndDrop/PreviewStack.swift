import DragDrop
import Localization

/// The previews that a drag carries under the pointer, drawn as a stack of cards.
@MainActor
package final class PreviewStack {
  package typealias TextureSource = @MainActor (DragItem) -> Texture?

  struct Card {
    let item: DragItem
    var frame: Rect
    /// The card's rotation, in degrees.
    var tilt: Double
    var opacity: Double = 1
    /// How high the card floats, from 0 to 1, which sets its shadow.
    var depth: Double = 1
  }

  /// The front card's longer side: large enough to recognize, small enough not to hide the gap.
  private static let carriedLength: Double = 168
  /// The card's length over a destination that asks for a small preview.
  private static let compactLength: Double = 56

  /// The cards' rotations in degrees, from the front card to the back.
  private static let tilts: [Double] = [0, 5, -5, 9]

  let session: DragSession
  private let source: TextureSource
  /// The items' textures, which are kept here because their cells may scroll away and be recycled.
  private var textures: [ObjectIdentifier: Texture] = [:]
  private let lifted: Rect
  private var operation: DropOperation = .cancel
  private var scales: (from: Double, to: Double) = (1, 1)
  private var easing: Easing = .finished

  init?(_ session: DragSession, source: @escaping TextureSource) {
    guard let frame = session.stack.first?.preview?.visibleFrame else { return nil }
    self.session = session
    self.source = source
    lifted = frame
    collectTextures()
  }

  func isAnimating(at time: Double) -> Bool { easing.progress(at: time) < 1 }

  /// Updates the badge, and animates to the size that a proposal asks for. `duration` is 0 if
  /// the desktop has animations off.
  func show(_ proposal: DropProposal, at time: Double, duration: Double) {
    operation = proposal.operation
    collectTextures()
    let length: Double = proposal.prefersFullSizePreview ? Self.carriedLength : Self.compactLength
    let wanted: Double = min(length / max(lifted.width, lifted.height), 1.05)
    guard wanted != scales.to else { return }
    scales = (scale(at: time), wanted)
    easing = Easing(start: time, duration: duration)
  }

  /// The front card's frame, with the point at which it was grabbed under the pointer.
  func frame(pointer: Point, at time: Double) -> Rect {
    let grip = Point(
      x: min(max(session.startLocation.x, lifted.x), lifted.maxX),
      y: min(max(session.startLocation.y, lifted.y), lifted.maxY))
    return lifted.offset(x: pointer.x - grip.x, y: pointer.y - grip.y).scaled(
      by: scale(at: time), around: pointer)
  }

  /// The cards from front to back, given the front one's frame.
  func cards(in front: Rect) -> [Card] {
    let side: Double = max(front.width, front.height)
    return zip(session.stack, Self.tilts).map { item, tilt in
      let shape: Rect = item.preview?.visibleFrame ?? front
      let room = Rect(center: front.center, width: side, height: side)
      return Card(
        item: item,
        frame: tilt == 0 ? front : room.fitting(aspectRatio: shape.width / shape.height), tilt: tilt
      )
    }
  }

  /// `isFlat` leaves out shadows and round corners, for a window that has no transparency.
  func draw(_ cards: [Card], with painter: Painter, isFlat: Bool = false) {
    for card in cards.reversed() {
      let parameters: DragPreviewParameters =
        card.item.preview?.parameters ?? DragPreviewParameters()
      let radius: Double = isFlat ? 0 : parameters.cornerRadius
      painter.faded(to: card.opacity) {
        painter.rotated(by: card.tilt, around: card.frame.center) {
          // GTK's cairo renderer draws a rotated shadow with seams.
          if !isFlat, card.tilt == 0 {
            painter.shadow(around: card.frame, radius: radius, depth: card.depth)
          }
          painter.clipped(to: card.frame, radius: radius) {
            painter.fill(card.frame, Color(parameters.backgroundColor ?? 0x9A9996))
            if let texture = textures[ObjectIdentifier(card.item)] {
              painter.draw(texture, in: card.frame)
            }
          }
        }
      }
    }
  }

  /// Draws the number of items, with a plus sign for a copy, or a cross if the drop is forbidden.
  func drawBadge(at anchor: Point, with painter: Painter) {
    let count: String = session.items.count > 1 ? grouped(session.items.count) : ""
    switch operation {
    case .forbidden: painter.badge("✕", at: anchor, Color(0xC01C28))
    case .copy: painter.badge("+" + count, at: anchor, Color(0x26A269))
    case .move, .cancel: if !count.isEmpty { painter.badge(count, at: anchor, Color(0x1C71D8)) }
    }
  }

  func drawCarried(in front: Rect, with painter: Painter) {
    draw(cards(in: front), with: painter)
    drawBadge(at: Point(x: front.maxX + 12, y: front.y + 2), with: painter)
  }

  private func scale(at time: Double) -> Double {
    scales.from + (scales.to - scales.from) * easing.progress(at: time)
  }

  private func collectTextures() {
    for item in session.stack where textures[ObjectIdentifier(item)] == nil {
      textures[ObjectIdentifier(item)] = source(item)
    }
  }
}
