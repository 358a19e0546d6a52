import DragDrop

extension FlowStyle {
  /// The frames of all cells, for a static layout such as an exported page.
  package func frames(aspectRatios: [Float], width: Double) -> [Rect] {
    let breaker = RowBreaker(
      style: self, width: width,
      ratios: aspectRatios)
    guard let first = breaker.row(after: nil) else { return [] }
    return sequence(first: first, next: breaker.row(after:)).flatMap { row in
      (row.start..<row.end).map { breaker.frame(at: $0, in: row) }
    }
  }
}
