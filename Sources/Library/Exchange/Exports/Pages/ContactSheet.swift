import CairoBridge
import DragDrop
import FlowLayout
import Localization

/// Pages of justified rows, with one gutter between all pictures, and a heading over each section.
struct ContactSheet: PageRun {
  private struct Row {
    let pictures: Range<Int>
    let height: Double
    let hasHeading: Bool
    let caption: Caption

    /// From its top to that of the next row.
    var pitch: Double { height + caption.height + spaceBelow }
    var spaceBelow: Double { caption.height == 0 ? ContactSheet.gutter : 16 }
  }

  private static let gutter: Double = 8
  private static let titleHeight: Double = 58
  private static let headingHeight: Double = 27
  private static let spaceAboveHeading: Double = 16
  /// A landscape photo is about this wide, so four stand in a row on A4.
  private static let usualWidth: Double = 128
  /// A more extreme picture is fitted into a cell of this shape, which leaves room for a caption.
  private static let cellRatios: ClosedRange<Double> = 0.5...4
  /// A last page with fewer pictures gets a row from the one before.
  private static let fewestOnPage: Int = 3

  private let order: ExportOrder
  private let paper: Paper
  private let cells: EvenRows
  private var pages: [[Row]] = []

  /// A few pictures are made larger, as long as they keep to one page.
  init(_ order: ExportOrder, on paper: Paper) {
    let ratios = order.contents.items.map { $0.aspectRatio.clamped(to: Self.cellRatios) }
    let cells = EvenRows(ratios: ratios, width: paper.body.width, spacing: Self.gutter)
    let mean = ratios.reduce(0, +) / Double(ratios.count)
    let usual = max(
      Int((paper.body.width / Self.usualWidth * (1.5 / mean).squareRoot()).rounded()), 2)
    let sheet = { (columns: Int) in
      ContactSheet(order, on: paper, cells: cells, columns: columns, meanRatio: mean)
    }
    let larger = order.settings.columns == nil && ratios.count < 100 ? Array(2..<usual) : []
    self =
      larger.lazy.map(sheet).first { $0.pageCount == 1 } ?? sheet(order.settings.columns ?? usual)
  }

  private init(
    _ order: ExportOrder, on paper: Paper, cells: EvenRows, columns: Int, meanRatio: Double
  ) {
    self.order = order
    self.paper = paper
    self.cells = cells
    let goal = (cells.width - Self.gutter * Double(columns - 1)) / (Double(columns) * meanRatio)
    breakIntoPages(items.runs.flatMap { rows(of: $0, near: goal) })
  }

  var pageCount: Int { pages.count }

  func firstPicture(on number: Int) -> Int { pages[number][0].pictures.lowerBound }

  func page(_ number: Int, isRightHand: Bool) -> Page {
    var page = Page(bounds: paper.bounds)
    if number == 0, !order.settings.hasCover { page.texts = title }
    var y = top(ofPage: number)
    for (position, row) in pages[number].enumerated() {
      if row.hasHeading {
        if position > 0 { y += Self.spaceAboveHeading }
        addHeading(before: row.pictures.lowerBound, at: y, to: &page)
        y += Self.headingHeight
      }
      let frames = cells.frames(
        of: row.pictures, at: Point(x: paper.body.x, y: y), height: row.height)
      for (index, cell) in zip(row.pictures, frames) {
        let item = items[index]
        let fitted = cell.fitting(aspectRatio: item.aspectRatio)
        page.slots.append(Page.Slot(index: index, frame: fitted.offset(y: cell.maxY - fitted.maxY)))
        page.texts += row.caption.texts(for: item, number: index + 1, under: cell)
      }
      y += row.pitch
    }
    return page
  }

  private var items: [ExportItem] { order.contents.items }

  private var title: [TextBlock] {
    let body = paper.body
    let facts = [order.byline, tr(items.count, "{n} picture", "{n} pictures")]
    let line = facts.filter { !$0.isEmpty }.joined(separator: " · ").asCaption
    return [
      TextBlock(
        order.title, TextBlock.Style(size: 19, isBold: true, color: Ink.text), x: body.x,
        baseline: body.y + 15, width: body.width),
      TextBlock(
        line, TextBlock.Style(size: 9, color: Ink.quiet), x: body.x, baseline: body.y + 32,
        width: body.width),
    ]
  }

  /// A section's last row is no higher than the one above it, so it may end short of the margin.
  private func rows(of run: Range<Int>, near goal: Double) -> [Row] {
    let ranges = cells.rows(of: run, near: goal, fillingLast: false)
    var heights = ranges.map { min(cells.height(of: $0), paper.body.height * 0.6) }
    if let last = heights.indices.last, heights[last] > 1.15 * goal {
      heights[last] = min(heights[last], heights.dropLast().last ?? goal)
    }
    let hasHeading = !items[run.lowerBound].group.path.isEmpty
    return zip(ranges, heights).map { range, height in
      let widths = cells.ratios[range].map { $0 * height }
      return Row(
        pictures: range, height: height,
        hasHeading: hasHeading && range.lowerBound == run.lowerBound,
        caption: Caption(
          for: items[range], settings: order.settings, size: 7.5, widths: widths, mostLines: 4))
    }
  }

  private func top(ofPage number: Int) -> Double {
    paper.body.y + (number == 0 && !order.settings.hasCover ? Self.titleHeight : 0)
  }

  private func fits(_ rows: [Row], onPage number: Int) -> Bool {
    let headings =
      Double(rows.count(where: \.hasHeading)) * Self.headingHeight
      + Double(rows.dropFirst().count(where: \.hasHeading)) * Self.spaceAboveHeading
    let height = rows.reduce(headings) { $0 + $1.pitch } - (rows.last?.spaceBelow ?? 0)
    return top(ofPage: number) + height <= paper.body.maxY
  }

  private mutating func breakIntoPages(_ rows: [Row]) {
    for row in rows {
      if let last = pages.indices.last, fits(pages[last] + [row], onPage: last) {
        pages[last].append(row)
      } else {
        pages.append([row])
      }
    }
    func count(_ rows: some Sequence<Row>) -> Int { rows.reduce(0) { $0 + $1.pictures.count } }
    let last = pages.count - 1
    while last > 0, count(pages[last]) < Self.fewestOnPage,
      count(pages[last - 1].dropLast()) > count(pages[last]),
      fits(pages[last - 1].suffix(1) + pages[last], onPage: last)
    {
      pages[last].insert(pages[last - 1].removeLast(), at: 0)
    }
  }

  private func addHeading(before index: Int, at y: Double, to page: inout Page) {
    let body = paper.body
    let style = TextBlock.Style(size: 11.5, isBold: true, color: Ink.text)
    page.texts.append(
      TextBlock(
        items[index].group.title.asCaption, style, x: body.x, baseline: y + 10, width: body.width
      ))
    page.rules.append(Rect(x: body.x, y: y + 17, width: body.width, height: 0.5))
    page.addBookmarks(before: index, among: items, y: y - Self.gutter)
  }
}
