import Boards
import CairoBridge
import DragDrop
import GalleryModel
import Texts

/// A gallery's board on one page of its own shape: in pixels for a picture, and in points for a PDF.
struct BoardPage: Sendable {
  /// The height of the usual picture, unless the page would then be too large.
  private static let unitPixels: Double = 900
  private static let unitPoints: Double = 200
  /// Unless a size is asked for.
  private static let mostPixels: Double = 6000
  /// PDF viewers show no larger page.
  private static let mostPoints: Double = 14_400

  /// With the frames and their labels.
  private(set) var page: Page
  /// From the bottom up, each with its index among the export's items.
  private(set) var pictures: [(index: Int, item: BoardItem)] = []
  private(set) var notes: [BoardItem] = []

  init(_ scene: BoardScene, for order: ExportOrder) {
    let labelSize = scene.unit / 8
    let labelled = scene.frames.map { $0.rect.union($0.rect.offset(y: -1.6 * labelSize)) }
    let content =
      ([scene.extent].compactMap { $0 } + labelled).union ?? Rect(x: 0, y: 0, width: 1, height: 1)
    let extent = content.inset(by: -0.025 * max(content.width, content.height))
    let scale =
      Self.longerSide(of: extent, unit: scene.unit, for: order) / max(extent.width, extent.height)
    let bounds =
      order.printing?.paper
      ?? Rect(
        x: 0, y: 0, width: max((extent.width * scale).rounded(), 1),
        height: max((extent.height * scale).rounded(), 1))
    let camera = Camera(center: extent.center, zoom: scale)
    page = Page(
      bounds: bounds,
      background: order.settings.format == .image ? order.settings.background : 0xFFFFFF)
    let indices = Dictionary(zip(order.contents.items.map(\.picture.id), 0...)) { first, _ in first
    }
    for var item in scene.shownItems {
      item.placement.center = camera.viewPoint(item.placement.center, in: bounds)
      item.placement.size *= camera.zoom
      if let index = item.key.picture.flatMap({ indices[$0] }) { pictures.append((index, item)) }
      if item.key.isNote { notes.append(item) }
    }
    for frame in scene.frames {
      add(
        frame.section.name, around: camera.viewRect(frame.rect, in: bounds),
        labelSize: labelSize * camera.zoom)
    }
  }

  /// Blocks.
  func drawNotes(on drawing: Drawing) {
    for note in notes {
      let (card, size) = (note.box.rect, note.placement.size)
      let lines = NoteText(note.placement.text ?? "").lines
      let inner = card.inset(by: NoteText.padding * size)
      let sample = TextBlock.Style(size: 100, color: NoteText.inkColor)
      let longest = lines.map { drawing.width(of: $0, in: sample) / sample.size }.max() ?? 1
      let style = TextBlock.Style(
        size: min(size, 0.99 * inner.width / longest), color: sample.color)
      let blocks = lines.enumerated().map { number, line in
        let baseline = inner.y + (Double(number) + 0.75) * NoteText.lineHeight * size
        return TextBlock(
          line, style, x: inner.x, baseline: baseline, width: card.width, alignment: .left)
      }
      drawing.turned(by: note.box.angle, in: card, opacity: note.placement.opacity) {
        drawing.fill(card, NoteText.cardColor)
        if style.size >= 0.1 { drawing.place(blocks) }
      }
    }
  }

  private static func longerSide(of extent: Rect, unit: Double, for order: ExportOrder) -> Double {
    let units = max(extent.width, extent.height) / unit
    if let paper = order.printing?.paper {
      let fitted = paper.inset(by: 18).fitting(aspectRatio: extent.width / extent.height)
      return max(fitted.width, fitted.height)
    }
    guard order.settings.format == .image else { return min(units * unitPoints, mostPoints) }
    return order.settings.size.map(Double.init) ?? min(units * unitPixels, mostPixels)
  }

  private mutating func add(_ name: String, around rect: Rect, labelSize: Double) {
    let line = max(labelSize / 14, 0.5)
    page.rules += [
      Rect(x: rect.x, y: rect.y, width: rect.width, height: line),
      Rect(x: rect.x, y: rect.maxY - line, width: rect.width, height: line),
      Rect(x: rect.x, y: rect.y, width: line, height: rect.height),
      Rect(x: rect.maxX - line, y: rect.y, width: line, height: rect.height),
    ]
    let style = TextBlock.Style(size: max(labelSize, 0.1), isBold: true, color: page.inkColor)
    page.texts.append(
      TextBlock(
        name.asCaption, style, x: rect.x, baseline: rect.y - 0.5 * labelSize, width: rect.width))
  }
}
