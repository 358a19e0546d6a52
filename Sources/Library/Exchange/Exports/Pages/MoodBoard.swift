import CairoBridge
import DragDrop
import FlowLayout
import GalleryModel

/// All the pictures on one image, in rows that are all full. Lengths are in pixels.
struct MoodBoard {
  private static let usualSize: Double = 4000
  private static let usualRatio: Double = 10 / 7
  /// Unless a size is asked for, a few pictures get a smaller board, and are not blown up.
  private static let highestRow: Double = 900
  /// A more extreme picture is fitted into a cell of this shape, so that no row is thinner than a pixel.
  private static let cellRatios: ClosedRange<Double> = 0.05...20

  private let order: ExportOrder
  private let ratios: [Double]
  /// The board's largest size, which one of a free shape does not fill.
  private let limit: Rect
  private let spacing: Double
  private let margin: Double
  private let titleSize: Double
  /// How many rows would give the board its shape.
  private let idealRowCount: Double

  /// The order must have at least one item.
  init(_ order: ExportOrder) {
    self.order = order
    let settings = order.settings
    let ratio = settings.shape.aspectRatio ?? Self.usualRatio
    ratios = order.contents.items.map { $0.aspectRatio.clamped(to: Self.cellRatios) }
    let length = ratios.reduce(0, +)
    idealRowCount = (length / ratio).squareRoot()
    let modest =
      settings.shape == .free
      ? Self.highestRow * length / max(idealRowCount.rounded(), 1) : .infinity
    let side =
      settings.size.map(Double.init) ?? min(max(modest, Self.highestRow), Self.usualSize).rounded()
    let square = Rect(x: 0, y: 0, width: side, height: side)
    let shaped = settings.shape.aspectRatio.map(square.fitting) ?? square
    limit = Rect(x: 0, y: 0, width: shaped.width.rounded(), height: shaped.height.rounded())
    let rowHeight = min(limit.width * idealRowCount / length, limit.height / 2)
    spacing = min(settings.spacing.map(Double.init) ?? rowHeight / 30, rowHeight / 4).rounded()
    titleSize = settings.hasTitle ? (side / 42).rounded() : 0
    // Rows seldom fill a fixed shape, and what they leave looks meant only beside a margin on the other sides.
    let frame = settings.shape == .free || spacing == 0 ? 0 : min(limit.width, limit.height) / 22
    margin = max(2 * spacing, 1.2 * titleSize, frame).rounded()
  }

  var page: Page {
    let nearest = Int(idealRowCount.rounded())
    let candidates = (max(nearest - 2, 1)...nearest + 2).map(arrangement(aboutRows:))
    let best = candidates.min { flaw(of: $0) < flaw(of: $1) } ?? []
    let block = Self.extent(of: best)
    let bounds =
      order.settings.shape == .free
      ? Rect(
        x: 0, y: 0, width: block.width + 2 * margin, height: block.height + 2 * margin + titleHeight
      ) : limit
    let x = ((bounds.width - block.width) / 2).rounded()
    let y = ((bounds.height - block.height + titleHeight) / 2).rounded()
    var page = Page(bounds: bounds, background: order.settings.background)
    page.slots = best.enumerated().map { index, cell in
      let ratio = order.contents.items[index].aspectRatio
      let frame = ratio == ratios[index] ? cell : cell.fitting(aspectRatio: ratio)
      return Page.Slot(index: index, frame: frame.offset(x: x, y: y))
    }
    guard order.settings.hasTitle else { return page }
    let style = TextBlock.Style(
      size: titleSize, isBold: true, color: page.inkColor)
    page.texts = [
      TextBlock(
        order.title, style, x: x, baseline: y - titleHeight + 0.75 * titleSize,
        width: bounds.width - x - margin)
    ]
    return page
  }

  private var titleHeight: Double { (1.6 * titleSize).rounded() }

  private var room: Rect {
    Rect(
      x: 0, y: 0, width: limit.width - 2 * margin, height: limit.height - 2 * margin - titleHeight)
  }

  /// The pictures' frames on whole pixels, from the origin on.
  private func arrangement(aboutRows count: Int) -> [Rect] {
    var cells = EvenRows(
      ratios: ratios, width: room.width, spacing: spacing)
    let length = cells.ratios.reduce(0, +)
    let gaps = spacing * max(Double(cells.ratios.count - count), 0)
    let goal = max((room.width * Double(count) - gaps) / length, 1)
    let rows = cells.rows(of: cells.ratios.indices, near: goal, fillingLast: true)
    // Every row grows in step with the width, so rows that are too high together are made narrower.
    let excess = rows.reduce(-spacing) { $0 + cells.height(of: $1) + spacing } - room.height
    let growth = rows.reduce(0) { $0 + 1 / cells.ratios[$1].reduce(0, +) }
    let width = room.width - max(excess, 0) / growth
    cells.width = width < 1 ? width : width.rounded(.down)
    var y: Double = 0
    return rows.flatMap { row in
      let height = max(cells.height(of: row), 0.1)
      defer { y += height + spacing }
      return cells.frames(of: row, at: Point(x: 0, y: y), height: height).map {
        $0.snapped(scale: 1)
      }
    }
  }

  /// How far the pictures are from the board's shape, and their rows from one height.
  private func flaw(of frames: [Rect]) -> Double {
    let block = Self.extent(of: frames)
    let wanted = order.settings.shape == .free ? Self.usualRatio : room.width / room.height
    let shape = block.width / block.height / wanted
    let heights = frames.map { max($0.height, 1) }
    return max(shape, 1 / shape) + 0.15 * (heights.max() ?? 1) / (heights.min() ?? 1)
  }

  private static func extent(of frames: [Rect]) -> Rect {
    Rect(
      x: 0, y: 0, width: max(frames.map(\.maxX).max() ?? 1, 1),
      height: max(frames.last?.maxY ?? 1, 1))
  }
}

extension ExportSettings.Shape {
  fileprivate var aspectRatio: Double? {
    switch self {
    case .free: nil
    case .wide: 16 / 9
    case .landscape: 2.0.squareRoot()
    case .square: 1
    case .portrait: 0.5.squareRoot()
    }
  }
}
