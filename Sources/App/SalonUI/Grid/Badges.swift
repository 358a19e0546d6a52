import DragDrop
import GLibBridge
import GalleryModel
import GtkBridge
import Localization

/// Draws the small signs on a picture. They are painted, since a widget for each would cost time in
/// every frame of a drag.
@MainActor
struct Badges {
  private enum Part {
    case icon(String, color: UInt32 = 0xFFFFFF)
    case text(String)
  }

  private static let inset: Double = 7
  private static let iconSide: Double = 12

  let painter: Painter
  /// The picture's area.
  let bounds: Rect

  func draw(_ marks: Marks) {
    var parts: [Part] = []
    if marks.flag == .pick { parts.append(.icon("salon-pick-symbolic", color: 0x8FF0A4)) }
    if marks.flag == .reject { parts.append(.icon("salon-reject-symbolic", color: 0xFF7B63)) }
    if marks.stars > 0 {
      parts += [.icon("starred-symbolic", color: 0xF8E45C), .text("\(marks.stars)")]
    }
    if !marks.tags.isEmpty, bounds.width >= 90 || parts.isEmpty {
      parts.append(.icon("salon-tag-symbolic"))
    }
    drawPill(of: parts, atTop: false)
  }

  /// Tells a video, an animation or a file of several pages from a plain picture.
  func drawKind(of facts: PictureFacts) {
    var parts: [Part] = facts.caveat == nil ? [] : [.icon("dialog-warning-symbolic")]
    switch facts.kind {
    case .video:
      parts.append(.icon("media-playback-start-symbolic"))
      if let length = facts.milliseconds {
        parts.append(.text(Readable.duration(milliseconds: length)))
      }
    case .animation: parts.append(.icon("media-playlist-repeat-symbolic"))
    case .picture where facts.pageCount > 1:
      parts += [.icon("view-paged-symbolic"), .text(grouped(facts.pageCount))]
    case .picture: break
    }
    drawPill(of: parts, atTop: false, atEnd: true)
  }

  func draw(number: Int) {
    drawPill(of: [.text(grouped(number))], atTop: true)
  }

  func drawCheckMark() {
    let side: Double = 20
    let x = Application.isMirrored ? bounds.x + Self.inset : bounds.maxX - Self.inset - side
    let disc = Rect(x: x, y: bounds.y + Self.inset, width: side, height: side)
    // The white rim keeps it visible on a picture of the accent's own colour.
    painter.fill(disc.inset(by: -1), radius: side, Color(0xFFFFFF))
    painter.fill(disc, radius: side, painter.foreground)
    painter.draw(icon: "object-select-symbolic", in: disc.inset(by: 3), Color(0xFFFFFF))
  }

  private func drawPill(of parts: [Part], atTop: Bool, atEnd: Bool = false) {
    guard !parts.isEmpty else { return }
    let runs: [TextRun?] = parts.map {
      if case .text(let text) = $0 { painter.measure(text, isSmall: true) } else { nil }
    }
    let widths: [Double] = runs.map { $0?.width ?? Self.iconSide }
    let height = max(runs.compactMap { $0?.height }.max() ?? 0, 20)
    let contentWidth = widths.reduce(0, +) + 3 * Double(parts.count - 1)
    let width = max(contentWidth + 12, height)
    let pill = Rect(
      x: Application.isMirrored != atEnd ? bounds.maxX - Self.inset - width : bounds.x + Self.inset,
      y: atTop ? bounds.y + Self.inset : bounds.maxY - Self.inset - height, width: width,
      height: height)
    painter.fill(pill, radius: height / 2, Color(0, alpha: 0.62))
    var x = pill.center.x - contentWidth / 2
    for (part, (run, partWidth)) in zip(parts, zip(runs, widths)) {
      let center = Point(x: x + partWidth / 2, y: pill.center.y)
      if let run { painter.draw(run, centeredOn: center, Color(0xFFFFFF)) }
      if case .icon(let name, let color) = part {
        painter.draw(
          icon: name, in: Rect(center: center, width: Self.iconSide, height: Self.iconSide),
          Color(color))
      }
      x += partWidth + 3
    }
  }
}
