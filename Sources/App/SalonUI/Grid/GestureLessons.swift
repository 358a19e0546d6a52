import DragDrop
import GtkBridge
import Localization

/// The three gestures that an empty library teaches, in a drawing and a line each.
@MainActor
final class GestureLessons {
  let root: Stack = Stack(.vertical, spacing: 12).aligned(.center, .center).styled("lessons")

  /// A canvas draws only while its wrapper is held.
  private var canvases: [Canvas] = []

  init() {
    add(
      tr("Collect"), tr("Drag pictures in from a browser or a folder."), draw: Self.drawCollecting)
    add(tr("Order"), tr("Drag one, and the others make room."), draw: Self.drawOrdering)
    add(
      tr("Deliver"), tr("Drag them out to any application, in your order."),
      draw: Self.drawDelivering)
  }

  private func add(_ title: String, _ line: String, draw: @escaping @MainActor (Painter) -> Void) {
    let canvas = Canvas().sized(width: 132, height: 76)
    canvas.draw = { painter, bounds in
      painter.fill(bounds, radius: 12, Color(0x808080, alpha: 0.12))
      draw(painter)
    }
    canvases.append(canvas)
    let text = Label(line).wrapping().yielding().leading().sized(width: 170).styled("dim-label")
    let texts = Stack(.vertical, spacing: 2, [Label(title).leading().styled("heading"), text])
    root.append(
      Stack(
        .horizontal, spacing: 14, [canvas.aligned(.center, .center), texts.aligned(.fill, .center)])
    )
  }

  private static func drawCollecting(with painter: Painter) {
    drawWindow(Rect(x: 8, y: 14, width: 44, height: 48), with: painter)
    drawGap(Rect(x: 84, y: 26, width: 38, height: 30), with: painter)
    drawHeld(Rect(x: 44, y: 20, width: 38, height: 30), sky: 0xF6A34D, with: painter)
  }

  private static func drawOrdering(with painter: Painter) {
    drawPicture(Rect(x: 9, y: 34, width: 34, height: 30), sky: 0x62A0EA, with: painter)
    drawGap(Rect(x: 47, y: 34, width: 38, height: 30), with: painter)
    drawPicture(Rect(x: 89, y: 34, width: 34, height: 30), sky: 0xDC8ADD, with: painter)
    drawHeld(Rect(x: 54, y: 10, width: 38, height: 30), sky: 0xF6A34D, with: painter)
  }

  private static func drawDelivering(with painter: Painter) {
    drawWindow(Rect(x: 80, y: 14, width: 44, height: 48), with: painter)
    drawPicture(Rect(x: 10, y: 30, width: 34, height: 28), sky: 0x62A0EA, with: painter)
    drawPicture(Rect(x: 28, y: 26, width: 34, height: 28), sky: 0xDC8ADD, with: painter)
    drawHeld(Rect(x: 50, y: 20, width: 38, height: 30), sky: 0xF6A34D, with: painter)
  }

  /// A sky, a sun and a hill.
  private static func drawPicture(_ frame: Rect, sky: UInt32, with painter: Painter) {
    painter.clipped(to: frame, radius: 4) {
      painter.fill(frame, Color(sky))
      painter.fill(
        Rect(x: frame.maxX - 13, y: frame.y + 5, width: 7, height: 7), radius: 4,
        Color(0xFFFFFF, alpha: 0.9))
      painter.fill(
        Rect(x: frame.x - 12, y: frame.maxY - 12, width: 48, height: 48), radius: 24,
        Color(0x241F31, alpha: 0.45))
    }
  }

  private static func drawHeld(_ frame: Rect, sky: UInt32, with painter: Painter) {
    painter.rotated(by: -7, around: frame.center) {
      painter.fill(frame.offset(y: 2).inset(by: -2), radius: 6, Color(0, alpha: 0.2))
      painter.fill(frame.inset(by: -1.5), radius: 5, Color(0xFFFFFF))
      drawPicture(frame, sky: sky, with: painter)
    }
  }

  private static func drawGap(_ frame: Rect, with painter: Painter) {
    painter.fill(frame, radius: 4, painter.foreground.faded(to: 0.15))
    painter.outline(frame, radius: 4, width: 1.5, painter.foreground)
  }

  private static func drawWindow(_ frame: Rect, with painter: Painter) {
    painter.clipped(to: frame, radius: 5) {
      painter.fill(frame, Color(0x808080, alpha: 0.22))
      painter.fill(
        Rect(x: frame.x, y: frame.y, width: frame.width, height: 9), Color(0x808080, alpha: 0.4))
    }
  }
}
