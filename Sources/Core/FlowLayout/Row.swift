/// The cells `start..<end`, side by side. Its numbers are stored narrow, since a million cells make 270,000 rows.
struct Row {
  private(set) var y: Double
  private var first: Int32
  private let length: UInt16
  /// A heading is alone in its row, and has no caption.
  let isHeading: Bool
  private let wholeHeight: Float
  private let narrowScale: Float
  private var above: (pages: Int32, headings: Int32) = (0, 0)

  init(start: Int, end: Int, y: Double, height: Double, scale: Double, isHeading: Bool = false) {
    self.y = y
    first = Int32(start)
    length = UInt16(end - start)
    self.isHeading = isHeading
    wholeHeight = Float(height)
    narrowScale = Float(scale)
  }

  var start: Int { Int(first) }
  var end: Int { start + Int(length) }
  /// The row's height, without the caption.
  var height: Double { Double(wholeHeight) }
  /// The width of a justified cell whose ratio is 1.
  var scale: Double { Double(narrowScale) }

  /// Counted only for spreads, like `headingsAbove`.
  var pagesAbove: Int {
    get { Int(above.pages) }
    set { above.pages = Int32(newValue) }
  }

  var headingsAbove: Int {
    get { Int(above.headings) }
    set { above.headings = Int32(newValue) }
  }

  func moved(by cells: Int, down distance: Double) -> Row {
    var row = self
    row.first += Int32(cells)
    row.y += distance
    return row
  }
}
