extension CollectionView {
  /// The cell at a point in the view.
  public func cell(at point: Point) -> CollectionCell? {
    let place: Point = contentPoint(point)
    return layout.indices(in: place.y...place.y).first { layout.frame(at: $0).contains(place) }
      .map(cell(at:))
  }

  /// The cell nearest to a point in the view, if it is no further away than `reach`.
  package func cell(near point: Point, within reach: Double) -> CollectionCell? {
    guard reach > 0 else { return cell(at: point) }
    let place: Point = contentPoint(point)
    return cells(in: place.y - reach...place.y + reach)
      .filter { $0.frame.distance(to: place) <= reach }
      .min { $0.frame.distance(to: place) < $1.frame.distance(to: place) }
  }

  public func cell(for id: SlotID) -> CollectionCell? {
    index(of: id).map(cell(at:))
  }

  package var cellCount: Int { presentation.count }

  package func contentPoint(_ point: Point) -> Point {
    Point(x: point.x, y: point.y + scrollOffset)
  }

  /// The slots whose cells touch a rectangle in content coordinates.
  package func slotIDs(in rect: Rect) -> [SlotID] {
    let shown: Presentation = presentation
    return layout.indices(in: rect.y...rect.maxY).compactMap {
      layout.frame(at: $0).intersects(rect) ? shown[$0]?.id : nil
    }
  }

  /// Scrolls just far enough to show a slot's whole cell, and for the last row the room below it.
  package func reveal(_ id: SlotID) {
    guard let cell = cell(for: id) else { return }
    reveal(cell.frame)
    // The heading above a section's first row comes into view with it.
    guard let first = layout.indices(in: cell.frame.center.y...cell.frame.center.y).first,
      first.value > 0
    else { return }
    let above: CollectionCell = self.cell(at: PresentationIndex(first.value - 1))
    if above.slot?.isHeading == true, cell.frame.maxY - above.frame.y < height {
      reveal(above.frame)
    }
  }

  /// Runs `change`, which changes the layout's settings, and scrolls so that the cell nearest to
  /// `point` stays at that height in the view.
  package func changeLayout(keeping point: Point, _ change: () -> Void) {
    let place: Point = contentPoint(point)
    let kept: CollectionCell? = visibleCells().min {
      $0.frame.distance(to: place) < $1.frame.distance(to: place)
    }
    change()
    invalidateLayout()
    guard let kept, let frame = kept.slot.flatMap({ cell(for: $0.id) })?.frame else { return }
    let fraction: Double = min(max((place.y - kept.frame.y) / kept.frame.height, 0), 1)
    scrollOffset = frame.y + fraction * frame.height - point.y
  }

  /// The slot that the cursor reaches from `id`.
  package func slot(from id: SlotID, moving move: CursorMove) -> SlotID? {
    index(of: id).flatMap { presentation[index(from: $0, moving: move)]?.id }
  }

  func reveal(_ frame: Rect) {
    let margin: Double = min(24, max((height - frame.height) / 2, 0))
    let isInLastRow: Bool = layout.frame(at: PresentationIndex(cellCount - 1)).y < frame.maxY
    let bottom: Double = isInLastRow ? contentHeight : frame.maxY + margin
    scrollOffset = min(max(scrollOffset, bottom - height), frame.y - margin)
  }

  /// A cell's frame in the view's coordinates. Nil if the cell is out of view.
  package func frameInView(of id: SlotID) -> Rect? {
    guard let frame = cell(for: id)?.frame.offset(y: -scrollOffset) else { return nil }
    return frame.maxY > 0 && frame.y < height ? frame : nil
  }

  func preview(of id: SlotID) -> DragPreview? {
    guard let frame = cell(for: id)?.frame.offset(y: -scrollOffset) else { return nil }
    let bounds = Rect(x: 0, y: 0, width: frame.width, height: frame.height)
    let parameters: DragPreviewParameters? = dragDelegate?.collectionView(
      self, dragPreviewParametersFor: id, in: bounds)
    return DragPreview(frame: frame, parameters: parameters ?? DragPreviewParameters())
  }

  func previewFrame(of id: SlotID) -> Rect? {
    frameInView(of: id) == nil ? nil : preview(of: id)?.visibleFrame
  }

  func index(from index: PresentationIndex, moving move: CursorMove) -> PresentationIndex {
    let last: Int = presentation.count - 1
    switch move {
    case .previous: return PresentationIndex(max(index.value - 1, 0))
    case .next: return PresentationIndex(min(index.value + 1, last))
    case .start: return PresentationIndex(0)
    case .end: return PresentationIndex(last)
    case .up: return neighbor(of: index, direction: -1, distance: 0)
    case .down: return neighbor(of: index, direction: 1, distance: 0)
    case .pageUp: return neighbor(of: index, direction: -1, distance: height * 0.8)
    case .pageDown: return neighbor(of: index, direction: 1, distance: height * 0.8)
    }
  }

  /// The cell in the same column of the first other row that is at least `distance` away.
  private func neighbor(of index: PresentationIndex, direction: Int, distance: Double)
    -> PresentationIndex
  {
    let origin: Point = layout.frame(at: index).center
    let cells: Range<Int> = 0..<presentation.count
    var row: [PresentationIndex] = layout.indices(in: origin.y...origin.y)
    while let edge = direction < 0 ? row.first : row.last, cells.contains(edge.value + direction) {
      let y: Double = layout.frame(at: PresentationIndex(edge.value + direction)).center.y
      row = layout.indices(in: y...y)
      if abs(y - origin.y) >= distance { break }
    }
    return row.min {
      abs(layout.frame(at: $0).center.x - origin.x) < abs(layout.frame(at: $1).center.x - origin.x)
    } ?? index
  }
}
