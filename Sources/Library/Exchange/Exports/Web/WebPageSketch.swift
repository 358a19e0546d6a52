import CairoBridge
import DragDrop
import FlowLayout

/// The top of a web page as a browser 1,280 pixels wide shows it. Salon has no browser in it, so this follows
/// the measures of the page's style sheet.
struct WebPageSketch {
  private static let bounds: Rect = Rect(x: 0, y: 0, width: 1280, height: 1280)
  private static let margin: Double = 48
  private static let gap: Double = 12
  private static let proseWidth: Double = 680

  private(set) var page: Page = Page(bounds: Self.bounds, background: 0xFBFAF8)
  private let order: ExportOrder
  private var y: Double = 64

  init(_ order: ExportOrder) {
    self.order = order
    addLines(
      order.title, TextBlock.Style(size: 44, isBold: true, color: Ink.text), width: width, after: 10
    )
    addLines(order.byline, TextBlock.Style(size: 16, color: Ink.quiet), width: width, after: 22)
    for paragraph in order.front.paragraphs.prefix(20) {
      addLines(
        paragraph.asCaption, TextBlock.Style(size: 18, color: Ink.text), width: Self.proseWidth,
        after: 16)
    }
    let links = order.contents.topHeadings.prefix(20).map(\.name.asCaption)
    if links.count > 1 {
      addLines(
        links.joined(separator: "\u{2003} "), TextBlock.Style(size: 15, color: Ink.quiet),
        width: width, after: 8)
    }
    for run in order.contents.items.runs where y < Self.bounds.height {
      y += 24
      for heading in order.contents.items.headings(before: run.lowerBound) {
        addLines(
          heading.name.asCaption, TextBlock.Style(size: 22, isBold: true, color: Ink.text),
          width: width, after: 16)
      }
      addRows(of: run.prefix(100))
    }
  }

  private var width: Double { Self.bounds.width - 2 * Self.margin }

  private mutating func addLines(
    _ text: String, _ style: TextBlock.Style, width: Double, after space: Double
  ) {
    guard !text.isEmpty else { return }
    let lines = Caption.lineCount(of: text, size: style.size * 0.85, width: width)
    page.texts.append(
      TextBlock(text, style, x: Self.margin, baseline: y + style.size, width: width, lines: lines))
    y += Double(lines) * style.leading + space
  }

  /// As a flex box wraps: a row takes what fits at the least height, and then grows, unless it is the last.
  private mutating func addRows(of run: Range<Int>) {
    let items = Array(order.contents.items[run])
    let cells = EvenRows(
      ratios: items.map { $0.aspectRatio.clamped(to: WebPageMarkup.cellRatios) }, width: width,
      spacing: Self.gap)
    let least = WebPageMarkup.rowHeight
    let caption = Caption(
      for: items[...], settings: order.settings, size: 14, widths: cells.ratios.map { $0 * least },
      mostLines: 2)
    var start = 0
    while start < items.count, y < Self.bounds.height {
      let end =
        (start + 1..<items.count).first { cells.height(of: start..<$0 + 1) < least } ?? items.count
      let height = min(cells.height(of: start..<end), end == items.count ? least : 2 * least)
      for (index, cell) in zip(
        start..<end, cells.frames(of: start..<end, at: Point(x: Self.margin, y: y), height: height))
      {
        page.slots.append(
          Page.Slot(
            index: run.lowerBound + index,
            frame: cell.fitting(aspectRatio: items[index].aspectRatio)))
        page.texts += caption.texts(
          for: items[index], number: run.lowerBound + index + 1, under: cell)
      }
      y += height + Self.gap + (caption.height > 0 ? caption.height + 16 : 0)
      start = end
    }
  }
}
