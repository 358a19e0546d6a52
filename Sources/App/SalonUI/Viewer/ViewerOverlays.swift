import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages
import PixelGeometry

/// Draws what lies over the viewer's pictures: the crop's frame, the eyedropper, and the labels of a comparison.
@MainActor
struct ViewerOverlays {
  private static let white: Color = Color(0xFFFFFF)
  private static let shade: Color = Color(0, alpha: 0.62)

  let painter: Painter

  func draw(_ box: CropBox, on placement: ImagePlacement) {
    let (whole, kept) = (
      placement.frame.snapped(scale: 1), placement.viewRect(of: box.rect).snapped(scale: 1)
    )
    let outside = [
      Rect(x: whole.x, y: whole.y, width: whole.width, height: kept.y - whole.y),
      Rect(x: whole.x, y: kept.maxY, width: whole.width, height: whole.maxY - kept.maxY),
      Rect(x: whole.x, y: kept.y, width: kept.x - whole.x, height: kept.height),
      Rect(x: kept.maxX, y: kept.y, width: whole.maxX - kept.maxX, height: kept.height),
    ]
    for rect in outside where rect.width > 0 && rect.height > 0 { painter.fill(rect, Self.shade) }
    drawThirds(in: kept)
    painter.outline(kept.inset(by: -1), radius: 0, width: 1, Self.white)
    drawHandles(around: kept)
    let size = placement.orientation.turning(box.area.size)
    let text = painter.measure("\(size.width) × \(size.height)", isSmall: true)
    if kept.width > text.width + 30, kept.height > 60 {
      drawPill(text, at: Point(x: kept.center.x, y: kept.maxY - 22))
    }
  }

  /// The swatch keeps inside `bounds`, and clear of the point that it is about.
  func draw(_ eyedropper: Eyedropper, in bounds: Rect) {
    guard let point = eyedropper.point else { return }
    let ring = Rect(center: point, width: 13, height: 13)
    painter.outline(ring.inset(by: -1), radius: 8, width: 3, Self.shade)
    painter.outline(ring, radius: 7, width: 1, Self.white)
    guard let color = eyedropper.color else { return }
    let text = painter.measure("\(color.shownCode)\n\(color.shownNumbers)", isSmall: true)
    let (width, height) = (max(text.width, 92) + 62, max(text.height, 32) + 16)
    let card = Rect(
      x: point.x + 18 + width > bounds.maxX ? point.x - 18 - width : point.x + 18,
      y: point.y + 18 + height > bounds.maxY ? point.y - 18 - height : point.y + 18, width: width,
      height: height)
    let swatch = Rect(x: card.x + 8, y: card.center.y - 16, width: 32, height: 32)
    painter.fill(card, radius: 10, Color(0x181818, alpha: 0.92))
    painter.fill(swatch, radius: 6, Color(color))
    painter.outline(swatch, radius: 6, width: 1, Self.white.faded(to: 0.4))
    painter.draw(
      text, centeredOn: Point(x: swatch.maxX + 10 + text.width / 2, y: card.center.y), Self.white)
  }

  /// `frame` is the part of the picture that is seen.
  func drawLabel(of pane: ViewerLayout.Pane, under frame: Rect, canTakeOut: Bool) {
    if pane.isCurrent {
      painter.outline(frame.inset(by: -3), radius: 3, width: 3, painter.foreground)
    }
    let label = ViewerLayout.Pane.label(under: frame)
    let zoom = pane.magnifier.isFitted ? "" : " · \(pane.magnifier.percentage)"
    let size = (pane.picture?.image?.size).map { " · \($0.width) × \($0.height)" } ?? ""
    let title = (pane.picture?.displayTitle ?? "") + size + zoom
    let text = painter.measure(
      title, size: 14, isBold: pane.isCurrent, width: label.width - 2 * label.height, lines: 1)
    painter.draw(text, centeredOn: label.center, Self.white.faded(to: pane.isCurrent ? 1 : 0.7))
    guard canTakeOut else { return }
    let button = ViewerLayout.Pane.takeOutButton(under: frame)
    painter.draw(
      icon: "window-close-symbolic", in: Rect(center: button.center, width: 16, height: 16),
      Self.white.faded(to: 0.7))
  }

  func drawPill(_ text: TextRun, at center: Point) {
    painter.fill(
      Rect(center: center, width: text.width + 20, height: text.height + 8), radius: 99, Self.shade)
    painter.draw(text, centeredOn: center, Self.white)
  }

  /// Each line has a dark twin, so that it shows on a white picture too.
  private func drawThirds(in rect: Rect) {
    for third in [1.0 / 3, 2.0 / 3] {
      let upright = Rect(
        x: (rect.x + rect.width * third).rounded(), y: rect.y, width: 1, height: rect.height)
      let level = Rect(
        x: rect.x, y: (rect.y + rect.height * third).rounded(), width: rect.width, height: 1)
      for (line, twin) in [(upright, upright.offset(x: 1)), (level, level.offset(y: 1))] {
        painter.fill(line, Self.white.faded(to: 0.55))
        painter.fill(twin, Color(0, alpha: 0.2))
      }
    }
  }

  private func drawHandles(around rect: Rect) {
    let thickness: Double = 3
    let outer = rect.inset(by: -thickness)
    let (width, height) = (min(22, outer.width / 3), min(22, outer.height / 3))
    for share in [0, 0.5, 1] {
      let (x, y) = (
        outer.x + (outer.width - width) * share, outer.y + (outer.height - height) * share
      )
      for edge in [outer.y, rect.maxY] {
        painter.fill(Rect(x: x, y: edge, width: width, height: thickness), Self.white)
      }
      for edge in [outer.x, rect.maxX] {
        painter.fill(Rect(x: edge, y: y, width: thickness, height: height), Self.white)
      }
    }
  }
}
