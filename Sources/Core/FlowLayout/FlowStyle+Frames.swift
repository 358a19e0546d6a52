import DragDrop

extension FlowStyle {
  /// Every cell at once, for a layout that is drawn and not dragged in.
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
