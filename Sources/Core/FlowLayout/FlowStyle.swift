/// How cells are sized and spaced.
package struct FlowStyle: Equatable, Sendable {
  package enum Arrangement: String, CaseIterable, Sendable {
    /// Rows that fill the width, each about `cellSize` high.
    case justified
    /// Cells about `cellSize` wide. Those of a row are as high as its highest picture, up to a square.
    case equalWidth
    /// One column of rows that are `cellSize` high, divided by their ratio.
    case list
    /// Facing pages, of which the first stands alone on the right.
    case spreads
  }

  package var arrangement: Arrangement
  package var cellSize: Double
  package var spacing: Double
  package var margin: Double
  /// Added below every cell.
  package var captionHeight: Double
  package var headingHeight: Double = 36
  /// Added below the heading of a section that is open and has no cells, as a place to drop on.
  package var emptySectionHeight: Double = 72
  /// The width over the height of every page of the spreads.
  package var pageRatio: Double = 0.7
  /// For each heading, how many pages are folded away under it.
  package var hiddenPages: [Int] = []
  /// Rows run from right to left.
  package var isMirrored: Bool = false

  package init(
    arrangement: Arrangement = .justified, cellSize: Double = 200, spacing: Double = 10,
    margin: Double = 18, captionHeight: Double = 0
  ) {
    self.arrangement = arrangement
    self.cellSize = cellSize
    self.spacing = spacing
    self.margin = margin
    self.captionHeight = captionHeight
  }

  /// Clamps a picture's ratio, so that its cell is never too thin to click. A more extreme picture
  /// is fitted inside its cell.
  package func cellAspectRatio(for ratio: Float) -> Float {
    let range: ClosedRange<Float> = arrangement == .equalWidth ? 1...4 : 0.3...5
    return ratio.isNaN ? 1 : min(max(ratio, range.lowerBound), range.upperBound)
  }
}
