import DragDrop

/// Lays cells out in rows from their aspect ratios alone.
@MainActor
package final class FlowLayout: CollectionLayout {
  /// The gap stays unless another place is this much nearer, so that a trembling hand moves nothing.
  private static let stickiness: Double = 8
  /// How far down a heading the pointer still means the end of the section above.
  private static let headingEdge: Double = 5

  /// Takes effect at the next `prepare`.
  package var style: FlowStyle
  /// Further room below the last row, so that it can be scrolled clear of what lies over the view.
  package var bottomInset: Double = 0

  private var breaker: RowBreaker
  private var rows: Rows = Rows()

  private var rowsWithoutGap: [Row] { rows.base }

  package init(style: FlowStyle = FlowStyle()) {
    self.style = style
    breaker = RowBreaker(style: style, width: 0, ratios: [])
  }

  /// Only the rows around what has changed are broken anew.
  package func prepare(aspectRatios: [Float], width: Double) {
    let old: [Float] = breaker.ratios
    guard breaker.style == style, breaker.width == width else {
      return breakRows(
        of: aspectRatios, width: width, changed: aspectRatios.indices, reusesTail: false)
    }
    let unchanged = aspectRatios.commonEnds(with: old)
    let changed: Range<Int> = unchanged.head..<aspectRatios.count - unchanged.tail
    guard let (from, to) = aspectRatios.singleMove(from: old, within: changed) else {
      return breakRows(of: aspectRatios, width: width, changed: changed)
    }
    // As a removal and an insertion, a move leaves the rows between its ends as they are.
    var without: [Float] = old
    without.remove(at: from)
    breakRows(of: without, width: width, changed: from..<from)
    breakRows(of: aspectRatios, width: width, changed: to..<to + 1)
  }

  package var gap: Gap? {
    get { breaker.gap }
    set {
      guard newValue != nil || breaker.gap != nil else { return }
      breaker.gap = newValue
      rows.change =
        newValue.map { change(of: $0.index.value..<$0.index.value + 1, growth: 1) } ?? Rows.Change()
    }
  }

  package var contentHeight: Double {
    rows.last.map { breaker.bottom(of: $0) + breaker.style.margin + bottomInset } ?? 0
  }

  package func frame(at index: PresentationIndex) -> Rect {
    breaker.frame(at: index.value, in: rows[rows.firstIndex(fromWhich: { $0.end > index.value })])
  }

  /// A page's number in the spreads, counted from 1. The gap counts as a page.
  package func pageNumber(at index: PresentationIndex) -> Int {
    let row: Row = rows[rows.firstIndex(fromWhich: { $0.end > index.value })]
    return row.pagesAbove + index.value - row.start + 1
  }

  package func indices(in range: ClosedRange<Double>) -> [PresentationIndex] {
    let first: Int = rows.firstIndex(fromWhich: { breaker.bottom(of: $0) >= range.lowerBound })
    let end: Int = rows.firstIndex(fromWhich: { $0.y > range.upperBound })
    guard first < end else { return [] }
    return (rows[first].start..<rows[end - 1].end).map(PresentationIndex.init)
  }

  /// Tries the gap at every place near the pointer, and takes the one that puts it closest. The
  /// trials start from the rows without a gap, so the answer cannot chase its own reflow.
  package func gapIndex(at point: Point, aspectRatio: Float) -> PresentationIndex {
    let end = PresentationIndex(breaker.ratios.count)
    let distanceNow: Double = gap.map { frame(at: $0.index).distance(to: point) } ?? .infinity
    if let gap, distanceNow == 0 || isBesideLoneGap(point) { return gap.index }
    let row: Int = rowsWithoutGap.firstIndex(fromWhich: { breaker.bottom(of: $0) >= point.y })
    guard row < rowsWithoutGap.count else { return end }
    if aspectRatio < 0 { return sectionBoundary(nearest: point, in: row) }
    if let edge = sectionEdge(at: point, in: rowsWithoutGap[row]) { return edge }

    // The trials keep to the pointer's own section.
    let above: Row = rowsWithoutGap[max(row - 1, 0)]
    let below: Row = rowsWithoutGap[min(row + 1, rowsWithoutGap.count - 1)]
    let first: Int = above.isHeading ? above.end : above.start
    let last: Int = below.isHeading ? below.start : below.end
    var best: (index: Int, distance: Double, offCenter: Double) = (end.value, .infinity, .infinity)
    for index in first...last {
      let trial: Rect = frame(of: Gap(index: PresentationIndex(index), aspectRatio: aspectRatio))
      let distance: Double = trial.distance(to: point)
      let offCenter: Double = trial.center.distance(to: point)
      if (distance, offCenter) < (best.distance, best.offCenter) {
        best = (index, distance, offCenter)
      }
    }
    if let gap, distanceNow <= best.distance + Self.stickiness { return gap.index }
    return PresentationIndex(best.index)
  }

  private func breakRows(
    of ratios: [Float], width: Double, changed: Range<Int>, reusesTail: Bool = true
  ) {
    let growth: Int = ratios.count - breaker.ratios.count
    breaker = RowBreaker(style: style, width: width, ratios: ratios)
    rows.commit(change(of: changed, growth: growth, reusesTail: reusesTail))
  }

  /// Whether a point is in a row that holds only the gap, at the end of a section.
  private func isBesideLoneGap(_ point: Point) -> Bool {
    guard let index = gap?.index.value, breaker.style.arrangement != .list,
      index + 1 < breaker.count, breaker.isBoundary(index + 1)
    else { return false }
    let row: Row = rows[rows.firstIndex(fromWhich: { $0.end > index })]
    return row.start == index && (row.y...breaker.bottom(of: row)).contains(point.y)
  }

  /// The start or the end of a section, for a point on a heading or beyond a section's last cell.
  private func sectionEdge(at point: Point, in row: Row) -> PresentationIndex? {
    if row.isHeading {
      return PresentationIndex(point.y < row.y + Self.headingEdge ? row.start : row.end)
    }
    var plain: RowBreaker = breaker
    plain.gap = nil
    guard plain.isBoundary(row.end), point.y >= row.y, breaker.style.arrangement != .list else {
      return nil
    }
    let last: Rect = plain.frame(at: row.end - 1, in: row)
    let isBeyond: Bool = breaker.style.isMirrored ? point.x < last.x : point.x > last.maxX
    return isBeyond ? PresentationIndex(row.end) : nil
  }

  /// Where a dragged heading can go: in front of another, or at the end.
  private func sectionBoundary(nearest point: Point, in row: Int) -> PresentationIndex {
    let above: Row? = rowsWithoutGap[...row].last(where: \.isHeading)
    let below: Row? = rowsWithoutGap[(row + 1)...].first(where: \.isHeading)
    let bottom: Double = below?.y ?? rowsWithoutGap.last.map(breaker.bottom) ?? 0
    if let above, point.y - above.y < bottom - point.y { return PresentationIndex(above.start) }
    return PresentationIndex(below?.start ?? breaker.ratios.count)
  }

  /// The frame that a gap would have, found without laying out the rows after it.
  private func frame(of trial: Gap) -> Rect {
    var trying: RowBreaker = breaker
    trying.gap = trial
    let changed: Int = firstRowChanged(byGapAt: trial.index.value)
    var row: Row? = changed > 0 ? rowsWithoutGap[changed - 1] : nil
    while let next = trying.row(after: row) {
      if next.end > trial.index.value { return trying.frame(at: trial.index.value, in: next) }
      row = next
    }
    return .zero
  }

  private func firstRowChanged(byGapAt index: Int) -> Int {
    rowsWithoutGap.firstIndex(fromWhich: { $0.end >= index })
  }

  /// Breaks the rows anew from the `changed` cells on. `growth` is the change in the number of cells.
  /// Once a row starts at the same cell as an old one, the remaining old rows are shifted and reused.
  private func change(of changed: Range<Int>, growth: Int, reusesTail: Bool = true) -> Rows.Change {
    let breaker = self.breaker
    let old = rowsWithoutGap
    let first: Int = firstRowChanged(byGapAt: changed.lowerBound)
    // In spreads, a page more or less moves all later ones to the other side.
    let mayReuse: Bool = reusesTail && breaker.style.arrangement != .spreads
    var next: Int = first
    var new: [Row] = []
    var last: Row? = first > 0 ? old[first - 1] : nil
    while let row = breaker.row(after: last) {
      if mayReuse, row.start >= changed.upperBound {
        while next < old.count, old[next].start + growth < row.start { next += 1 }
        if next < old.count, old[next].start + growth == row.start {
          return Rows.Change(
            replaced: first..<next, new: new, growth: growth, drop: row.y - old[next].y)
        }
      }
      new.append(row)
      last = row
    }
    return Rows.Change(replaced: first..<old.count, new: new)
  }
}
