import DragDrop
import Localization

/// The previews that a drag carries under the pointer, drawn as a stack of cards.
@MainActor
package final class PreviewStack {
  package typealias TextureSource = @MainActor (DragItem) -> PosedTexture?

  struct Card {
    let item: DragItem
    var frame: Rect
    /// The card's rotation, in degrees.
    var tilt: Double
    var opacity: Double = 1
    /// How high the card floats, from 0 to 1, which sets its shadow.
    var depth: Double
  }

  /// The cards' rotations in degrees, from the front card to the back.
  private static let tilts: [Double] = [0, 5, -5, 9]

  let session: DragSession
  private let source: TextureSource
  /// The items' textures, which are kept here because their cells may scroll away and be recycled.
  private var textures: [ObjectIdentifier: PosedTexture] = [:]
  /// The front card's cell, measured from the point at which it is held.
  let cell: Rect
  var operation: DropOperation = .cancel
  private var poses: (from: CardPose, to: CardPose)
  private var easing: Easing = .finished

  init?(_ session: DragSession, source: @escaping TextureSource) {
    guard let frame = session.stack.first?.preview?.visibleFrame else { return nil }
    self.session = session
    self.source = source
    cell = frame.offset(x: -session.startLocation.x, y: -session.startLocation.y)
    poses = (.resting(in: cell), .resting(in: cell))
    collectTextures()
  }

  /// How the front card is held once it travels. `room` is as for `CardPose.compact`.
  func travellingPose(isCompact: Bool = false, room: Double = .infinity) -> CardPose {
    guard session.stack.first?.label == nil else { return .trailing(cell) }
    return isCompact ? .compact(from: cell, room: room) : .carried(from: cell)
  }

  func isAnimating(at time: Double) -> Bool { easing.progress(at: time) < 1 }

  func pose(at time: Double) -> CardPose {
    poses.from.interpolated(to: poses.to, by: easing.progress(at: time))
  }

  /// `duration` is 0 if the desktop has animations off.
  func move(to pose: CardPose, at time: Double, duration: Double) {
    guard pose != poses.to else { return }
    poses = (self.pose(at: time), pose)
    easing = Easing(start: time, duration: duration)
  }

  /// The cards from front to back.
  func cards(in pose: CardPose, pointer: Point) -> [Card] {
    let front: Rect = pose.frame.offset(x: pointer.x, y: pointer.y)
    let side: Double = max(front.width, front.height)
    let room = Rect(center: front.center, width: side, height: side)
    return zip(session.stack, Self.tilts).map { item, tilt in
      guard tilt != 0, let shape = item.preview?.visibleFrame else {
        return Card(item: item, frame: front, tilt: 0, depth: pose.depth)
      }
      return Card(
        item: item, frame: room.fitting(aspectRatio: shape.width / shape.height),
        tilt: tilt * pose.spread, opacity: pose.spread, depth: 0)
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
          if !isFlat, card.tilt == 0, card.depth > 0 {
            painter.shadow(around: card.frame, radius: radius, depth: card.depth)
          }
          painter.clipped(to: card.frame, radius: radius) {
            painter.fill(card.frame, Color(parameters.backgroundColor ?? 0x9A9996))
            if let texture = textures[ObjectIdentifier(card.item)] {
              painter.draw(texture, in: card.frame)
            }
            if let label = card.item.label {
              painter.draw(painter.measure(label), centeredOn: card.frame.center, Color(0xFFFFFF))
            }
          }
          // A dark picture needs an edge on a dark window, where its shadow does not show.
          painter.outline(
            card.frame, radius: radius, width: 1, Color(0xFFFFFF, alpha: 0.4 * card.depth))
        }
      }
    }
  }

  /// Draws the number of items, with a plus sign for a copy, or a cross if the drop is forbidden.
  func drawBadge(at anchor: Point, with painter: Painter) {
    let count: String = session.itemCount > 1 ? grouped(session.itemCount) : ""
    switch operation {
    case .forbidden: painter.badge("✕", at: anchor, Color(0xC01C28))
    case .copy: painter.badge("+" + count, at: anchor, Color(0x26A269))
    case .move, .cancel: if !count.isEmpty { painter.badge(count, at: anchor, painter.foreground) }
    }
  }

  func draw(in pose: CardPose, pointer: Point, with painter: Painter) {
    draw(cards(in: pose, pointer: pointer), with: painter)
    let corner = Point(x: pointer.x + pose.frame.maxX + 12, y: pointer.y + pose.frame.y + 8)
    painter.faded(to: pose.depth) { drawBadge(at: corner, with: painter) }
  }

  func collectTextures() {
    for item in session.stack where textures[ObjectIdentifier(item)] == nil {
      textures[ObjectIdentifier(item)] = source(item)
    }
  }
}
