import DragDrop

/// Breaks cells into rows. A row depends only on the rows above, its own cells and the one after
/// them, so a change never reaches further up than one row.
struct RowBreaker {
  let style: FlowStyle
  let width: Double
  let ratios: [Float]
  /// The gap counts as one more cell.
  var gap: Gap?

  var count: Int { ratios.count + (gap == nil ? 0 : 1) }

  private var room: Double { max(width - 2 * style.margin, 1) }

  private var columns: Int {
    max(Int(((room + style.spacing) / (style.cellSize + style.spacing)).rounded()), 1)
  }

  private var columnWidth: Double {
    (room + style.spacing) / Double(columns) - style.spacing
  }

  func bottom(of row: Row) -> Double {
    row.y + row.height + (row.isHeading ? 0 : style.captionHeight)
  }

  /// Whether a cell is a heading or lies past the last, so that a section ends in front of it.
  func isBoundary(_ index: Int) -> Bool { index >= count || rawRatio(at: index) < 0 }

  /// The row that follows `previous`, or the first.
  func row(after previous: Row?) -> Row? {
    let start: Int = previous?.end ?? 0
    guard start < count else { return nil }
    let y: Double = previous.map { bottom(of: $0) + style.spacing } ?? style.margin
    if isBoundary(start), style.arrangement != .spreads { return headingRow(at: start, y: y) }
    switch style.arrangement {
    case .spreads:
      return spreadsRow(after: previous, y: y)
    case .justified:
      return justifiedRow(from: start, y: y)
    case .equalWidth:
      let end: Int = (start..<start + columns).first(where: isBoundary) ?? start + columns
      let smallestRatio: Double = (start..<end).reduce(.infinity) { min($0, ratio(at: $1)) }
      return Row(
        start: start, end: end, y: y, height: (columnWidth / smallestRatio).rounded(), scale: 0)
    case .list:
      let height: Double = (style.cellSize / ratio(at: start)).rounded()
      return Row(start: start, end: start + 1, y: y, height: height, scale: 0)
    }
  }

  /// Frames lie on whole points, so that pictures stay sharp and the spacing even.
  func frame(at index: Int, in row: Row) -> Rect {
    guard !row.isHeading else {
      return Rect(x: style.margin, y: row.y, width: room, height: row.height)
    }
    var x: Double = style.margin
    var cellWidth: Double = room

    switch style.arrangement {
    case .justified:
      for earlier in row.start..<index { x += ratio(at: earlier) * row.scale + style.spacing }
      cellWidth = ratio(at: index) * row.scale
    case .equalWidth:
      cellWidth = columnWidth
      x += Double(index - row.start) * (cellWidth + style.spacing)

    case .spreads:
      let grid = SpreadGrid(style: style, room: room)
      cellWidth = grid.pageWidth
      x = grid.x(ofColumn: SpreadGrid.firstColumn(afterPages: row.pagesAbove) + index - row.start)
    case .list: break
    }
    if style.isMirrored { x = width - x - cellWidth }
    return Rect(
      x: x.rounded(), y: row.y,
      width: max((x + cellWidth).rounded() - x.rounded(), 1),
      height: max(row.height, 1) + style.captionHeight)
  }

  private func rawRatio(at index: Int) -> Float {
    guard let gap, index >= gap.index.value else { return ratios[index] }
    return index == gap.index.value ? gap.aspectRatio : ratios[index - 1]
  }

  private func ratio(at index: Int) -> Double {
    Double(style.cellAspectRatio(for: rawRatio(at: index)))
  }

  private func headingRow(at index: Int, y: Double) -> Row {
    let isEmpty: Bool =
      Slot.Heading(rawValue: rawRatio(at: index)) == .open && isBoundary(index + 1)
      && index != gap?.index.value
    let height: Double = style.headingHeight + (isEmpty ? style.emptySectionHeight : 0)
    return Row(start: index, end: index + 1, y: y, height: height, scale: 0, isHeading: true)
  }

  /// A section starts a new row, but on the side of the book that its first page falls on.
  private func spreadsRow(after previous: Row?, y: Double) -> Row {
    let start: Int = previous?.end ?? 0
    var (pages, headings) = (previous?.pagesAbove ?? 0, previous?.headingsAbove ?? 0)
    if let previous, previous.isHeading {
      pages += style.hiddenPages.dropFirst(headings).first ?? 0
      headings += 1
    } else if let previous {
      pages += previous.end - previous.start
    }
    let grid = SpreadGrid(style: style, room: room)
    let most: Int = start + grid.columns - SpreadGrid.firstColumn(afterPages: pages)
    let end: Int = (start..<most).first(where: isBoundary) ?? most
    var row: Row =
      end == start
      ? headingRow(at: start, y: y)
      : Row(
        start: start, end: end, y: y, height: (grid.pageWidth / style.pageRatio).rounded(), scale: 0
      )
    (row.pagesAbove, row.headingsAbove) = (pages, headings)
    return row
  }

  /// Takes cells until the row is full. The last one stays only if that brings the row's height nearer
  /// to `cellSize`.
  private func justifiedRow(from start: Int, y: Double) -> Row {
    let goal: Double = style.cellSize

    var free: Double = room + style.spacing
    var sum: Double = 0
    var end: Int = start
    var scale: Double = goal
    while !isBoundary(end) {
      let next: Double = ratio(at: end)
      end += 1
      sum += next
      free -= style.spacing
      guard sum * goal >= free else { continue }
      scale = free / sum
      if end - start > 1 {
        let scaleWithoutLast: Double = (free + style.spacing) / (sum - next)
        if scaleWithoutLast * scale < goal * goal {
          end -= 1
          scale = scaleWithoutLast
        }
      }
      break
    }
    return Row(start: start, end: end, y: y, height: max(scale.rounded(), 1), scale: scale)
  }
}

extension FlowStyle {
  /// The frames of all the cells of a grid of this width.
  package func frames(of ratios: [Float], width: Double) -> [Rect] {
    let breaker = RowBreaker(style: self, width: width, ratios: ratios)
    let rows = sequence(state: Row?.none) { last -> Row? in
      last = breaker.row(after: last)
      return last
    }
    return rows.flatMap { row in (row.start..<row.end).map { breaker.frame(at: $0, in: row) } }
  }
}
