import DragDrop
import GalleryModel

package enum Axis: Sendable {
  case horizontal, vertical

  package func point(_ length: Double) -> Point {
    self == .horizontal ? Point(x: length, y: 0) : Point(x: 0, y: length)
  }
}

/// An edge or a middle line of a rectangle.
package enum Edge: String, CaseIterable, Sendable {
  case left, centre, right, top, middle, bottom

  package var axis: Axis { [.left, .centre, .right].contains(self) ? .horizontal : .vertical }

  func position(in rect: Rect) -> Double {
    switch self {
    case .left: rect.x
    case .centre: rect.center.x
    case .right: rect.maxX
    case .top: rect.y
    case .middle: rect.center.y
    case .bottom: rect.maxY
    }
  }
}

/// The ways to tidy some items. Each gives their new placements.
extension [BoardItem] {
  package func aligned(to edge: Edge) -> BoardChange {
    guard let line = extent.map(edge.position) else { return [:] }
    return changing { $0.placement.moved(by: edge.axis.point(line - edge.position(in: $0.bounds))) }
  }

  /// Makes the gaps equal. Items that do not fit between the outermost spread out, with `leastGap` between them.
  package func distributed(along axis: Axis, leastGap: Double) -> BoardChange {
    let (start, middle, end): (Edge, Edge, Edge) =
      axis == .horizontal ? (.left, .centre, .right) : (.top, .middle, .bottom)
    guard count > 1, let extent else { return [:] }
    let length: (Rect) -> Double = { end.position(in: $0) - start.position(in: $0) }
    let gap = (length(extent) - reduce(0) { $0 + length($1.bounds) }) / Double(count - 1)
    var next = start.position(in: extent)
    return sorted { middle.position(in: $0.bounds) < middle.position(in: $1.bounds) }.changing {
      item in
      defer { next += length(item.bounds) + (gap < 0 ? leastGap : gap) }
      return item.placement.moved(by: axis.point(next - start.position(in: item.bounds)))
    }
  }

  /// Gives the pictures their median height.
  package func ofOneHeight() -> BoardChange {
    guard let height = usualHeight else { return [:] }
    return filter { $0.key.picture != nil }.changing {
      $0.placement.scaled(by: height / $0.box.rect.height, around: $0.placement.center)
    }
  }

  /// Lays them close together in about this shape, at their own sizes. Each section is a block of its own, so
  /// that no frames overlap.
  package func packed(gap: Double, aspectRatio: Double) -> BoardChange {
    guard let extent else { return [:] }
    let ordered = inReadingOrder
    let bySection = Dictionary(grouping: ordered, by: \.section)
    var seen: Set<SectionID?> = []
    let blocks = ordered.map(\.section).filter { seen.insert($0).inserted }.map { section in
      let members = bySection[section] ?? []
      return (members: members, rects: members.packedAsBlock(gap: gap, aspectRatio: aspectRatio))
    }
    let roomForLabels = 7 * gap
    let outlines = blocks.compactMap(\.rects.union)
    let places = Skyline.pack(
      outlines, in: Skyline.highestFirst(outlines), gap: roomForLabels, aspectRatio: aspectRatio)

    var change: BoardChange = [:]
    for (block, place) in zip(blocks, places) {
      let corner = Point(x: extent.x + place.x, y: extent.y + place.y)
      for (item, rect) in zip(block.members, block.rects) {
        change[item.key] = item.placement.moved(by: corner + rect.center - item.bounds.center)
      }
    }
    return change
  }

  /// The new bounds of one section's items. A note belongs to the frame that its centre lies in, and a frame
  /// spans only pictures. So notes are packed right after the first picture, and one that still stands
  /// out is laid over the frame's foot.
  private func packedAsBlock(gap: Double, aspectRatio: Double) -> [Rect] {
    let order = Skyline.highestFirst(map(\.bounds))
    let notes = order.filter { self[$0].key.isNote && self[$0].section != nil }
    let others = order.filter { !self[$0].key.isNote || self[$0].section == nil }
    var rects = Skyline.pack(
      map(\.bounds), in: others.prefix(1) + notes + others.dropFirst(), gap: gap,
      aspectRatio: aspectRatio)
    guard let frame = others.map({ rects[$0] }).union else { return rects }
    for index in notes where !frame.contains(rects[index].center) {
      rects[index].x = frame.center.x - rects[index].width / 2
      rects[index].y = frame.maxY - rects[index].height
    }
    return rects
  }

  /// Keeps their order among themselves.
  package func stacked(from firstLayer: Int) -> BoardChange {
    var layer = firstLayer
    return changing { item in
      var placement = item.placement
      placement.layer = layer
      layer += 1
      return placement
    }
  }
}
