/// The places of the pages in a row of spreads. Even columns are left-hand pages.
struct SpreadGrid {
  private static let gutter: Double = 30

  let columns: Int
  let pageWidth: Double
  private let start: Double

  /// A page covers about as much as a square of the style's `cellSize`.
  init(style: FlowStyle, room: Double) {
    let usual = style.cellSize * style.pageRatio.squareRoot()
    let spreads = max(((room + Self.gutter) / (2 * usual + Self.gutter)).rounded(), 1)
    let filling = ((room + Self.gutter) / spreads - Self.gutter) / 2
    columns = 2 * Int(spreads)
    pageWidth = max(min(filling, 1.25 * usual).rounded(.down), 1)
    start = style.margin + (room + Self.gutter - spreads * (2 * pageWidth + Self.gutter)) / 2
  }

  /// The first page of a book is a right-hand one.
  static func firstColumn(afterPages count: Int) -> Int { (count + 1) % 2 }

  func x(ofColumn column: Int) -> Double {
    start + Double(column) * pageWidth + Double(column / 2) * Self.gutter
  }
}
