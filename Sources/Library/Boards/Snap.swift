import DragDrop

/// Where a moving rectangle comes to rest against its neighbours, and the lines that show why.
package struct Snap: Sendable {
  /// Among more neighbours than this, some line would always be near.
  private static let mostNeighbours: Int = 8

  package private(set) var shift: Point = .zero
  /// Each has no width or no height.
  package private(set) var guides: [Rect] = []

  /// Edges and middles line up within `reach`, and an edge also comes to rest `gap` from a neighbour.
  package init(_ moving: Rect, among others: [Rect], reach: Double, gap: Double) {
    let distances = others.map { $0.distance(to: moving.center) }
    let neighbours = others.indices.min(count: Self.mostNeighbours) { distances[$0] }.map {
      others[$0]
    }
    let matches = [Axis.horizontal, .vertical].compactMap { axis in
      neighbours.flatMap { Self.matches(of: moving, with: $0, along: axis, gap: gap) }
        .filter { abs($0.distance) <= reach }.min { abs($0.distance) < abs($1.distance) }
    }
    shift = matches.reduce(.zero) { $0 + $1.edge.axis.point($1.distance) }
    let rested = moving.offset(by: shift)
    guides = matches.map { match in
      let (span, line) = (rested.union(match.neighbour), match.edge.position(in: rested))
      return match.edge.axis == .horizontal
        ? Rect(x: line, y: span.y, width: 0, height: span.height)
        : Rect(x: span.x, y: line, width: span.width, height: 0)
    }
  }

  private static func matches(of moving: Rect, with neighbour: Rect, along axis: Axis, gap: Double)
    -> [(edge: Edge, neighbour: Rect, distance: Double)]
  {
    let edges = Edge.allCases.filter { $0.axis == axis }
    let (start, end) = (edges[0], edges[2])
    let lines =
      edges.map { ($0, $0.position(in: neighbour)) }
      + [(start, end.position(in: neighbour) + gap), (end, start.position(in: neighbour) - gap)]
    return lines.map { ($0, neighbour, $1 - $0.position(in: moving)) }
  }
}

extension Range<Int> {
  /// The few that have the least values, in one pass.
  fileprivate func min(count: Int, by value: (Int) -> Double) -> [Int] {
    var least: [Int] = []
    for index in self where least.count < count || value(index) < value(least[count - 1]) {
      least.insert(index, at: least.firstIndex { value(index) < value($0) } ?? least.count)
      if least.count > count { least.removeLast() }
    }
    return least
  }
}
