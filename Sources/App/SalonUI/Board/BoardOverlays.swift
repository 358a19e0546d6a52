import Boards
import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge

/// Draws what a board shows beside its pictures and notes: frames, the selection and the marks of a gesture.
@MainActor
struct BoardOverlays {
  private static let guideColor: Color = Color(0xE0389A)
  private static let quiet: Color = Color(0x808080, alpha: 0.5)
  /// Of more selected items than this, each gets a plain tint, which costs less than an outline.
  private static let mostOutlines: Int = 200

  let painter: Painter
  let camera: BoardCamera

  private var accent: Color { painter.foreground }

  func draw(_ frame: BoardScene.Frame, isActive: Bool) {
    guard let rect = clipped(camera.viewRect(frame.rect)) else { return }
    painter.fill(rect, isActive ? accent.faded(to: 0.14) : Color(0x808080, alpha: 0.1))
    painter.outline(rect, radius: 0, width: isActive ? 2 : 1, isActive ? accent : Self.quiet)
  }

  func drawLabel(of frame: BoardScene.Frame, isActive: Bool) {
    guard let area = BoardPointer.label(of: frame, camera: camera) else { return }
    let pill = Rect(x: area.x, y: area.y, width: area.width, height: area.height - 2).snapped(
      scale: 1)
    painter.fill(pill, radius: 5, isActive ? accent : Color(0x5E5C64))
    let text = painter.measure(
      frame.label, size: (area.height / 3 + 4.5).rounded(.down), isBold: true,
      width: pill.width - 8, lines: 1)
    painter.draw(text, centeredOn: pill.center, Color(0xFFFFFF))
  }

  func drawSelection(_ items: [BoardItem], hasHandles: Bool) {
    let (accent, value, view) = (accent, camera.value, camera.bounds)
    let seen = value.seenRect(in: view)
    let shown = items.filter { $0.bounds.intersects(seen) }
    for item in shown {
      let rect = value.viewRect(item.box.rect, in: view)
      if shown.count > Self.mostOutlines {
        painter.rotated(by: item.box.angle, around: rect.center) {
          painter.fill(rect, accent.faded(to: 0.35))
        }
      } else {
        outline(Box(rect, angle: item.box.angle), width: 2, accent)
      }
    }
    guard hasHandles, let handles = BoardHandles(around: items, camera: camera) else { return }
    if items.count > 1 { outline(handles.box, width: 1, accent) }
    for corner in handles.box.corners { drawHandle(at: corner, side: 10, radius: 2) }
    drawHandle(at: handles.knob, side: 14, radius: 7)
  }

  func draw(_ gesture: ShownBoard.Gesture) {
    for guide in gesture.guides {
      let line = camera.viewRect(guide).snapped(scale: 1)
      let thick = Rect(x: line.x, y: line.y, width: max(line.width, 1), height: max(line.height, 1))
      if let rect = clipped(thick) { painter.fill(rect, Self.guideColor) }
    }
    if let landing = gesture.landing { drawArea(landing) }
  }

  /// A rubber band, or the place of a drop.
  func drawArea(_ area: Rect) {
    guard let rect = clipped(camera.viewRect(area)) else { return }
    painter.fill(rect, accent.faded(to: 0.18))
    painter.outline(rect, radius: 0, width: 1, accent)
  }

  private func outline(_ box: Box, width: Double, _ color: Color) {
    let seen = box.unturnedBounds(of: camera.bounds).inset(by: -8)
    guard let rect = box.rect.inset(by: -width).intersection(seen) else { return }
    painter.rotated(by: box.angle, around: box.rect.center) {
      painter.outline(
        box.angle == 0 ? rect.snapped(scale: 1) : rect, radius: 0, width: width, color)
    }
  }

  private func drawHandle(at point: Point, side: Double, radius: Double) {
    let rect = Rect(center: point, width: side, height: side).snapped(scale: 1)
    guard rect.intersects(camera.bounds) else { return }
    painter.fill(rect, radius: radius, Color(0xFFFFFF))
    painter.outline(rect, radius: radius, width: 2, accent)
  }

  /// Only the part in view is drawn, because a renderer cannot draw a huge rectangle.
  private func clipped(_ rect: Rect) -> Rect? {
    rect.intersection(camera.bounds.inset(by: -8))?.snapped(scale: 1)
  }
}
