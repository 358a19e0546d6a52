import Boards
import DragDrop
import GalleryModel
import GtkBridge

/// Draws notes. It keeps their measured lines from one frame to the next.
@MainActor
final class NotePainter {
  /// The font size at which lines are measured. They are scaled from it.
  private static let measuredSize: Double = 32
  /// Outside these font sizes only the card is drawn.
  private static let legibleSizes: ClosedRange<Double> = 2...2000
  private static let mostKept: Int = 2000

  private var lines: [String: [TextRun]] = [:]

  /// `box` and `fontSize` are in the view's points.
  func draw(_ placement: Placement, in box: Box, fontSize: Double, with painter: Painter) {
    painter.rotated(by: box.angle, around: box.rect.center) {
      painter.faded(to: placement.opacity) {
        painter.fill(box.rect, radius: fontSize / 4, Color(NoteText.cardColor))
        guard Self.legibleSizes.contains(fontSize) else { return }
        let inner = box.rect.inset(by: NoteText.padding * fontSize)
        let runs = measuredLines(of: placement.text ?? "", with: painter)
        let scale = min(fontSize / Self.measuredSize, inner.width / (runs.map(\.width).max() ?? 1))
        for (number, run) in runs.enumerated() {
          let middle = inner.y + (Double(number) + 0.5) * NoteText.lineHeight * fontSize
          painter.draw(
            run, at: Point(x: inner.x, y: middle - run.height * scale / 2), scale: scale,
            Color(NoteText.inkColor))
        }
      }
    }
  }

  private func measuredLines(of text: String, with painter: Painter) -> [TextRun] {
    if let known = lines[text] { return known }
    if lines.count >= Self.mostKept { lines = [:] }
    let runs = NoteText(text).lines.map { painter.measure(line: $0, size: Int(Self.measuredSize)) }
    lines[text] = runs
    return runs
  }
}
