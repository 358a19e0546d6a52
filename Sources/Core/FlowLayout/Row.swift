/// The cells `start..<end`, side by side.
struct Row {
  var start: Int
  var end: Int
  var y: Double
  /// The row's height, without the caption.
  var height: Double
  /// The width of a justified cell whose ratio is 1.
  var scale: Double
  /// A heading is alone in its row, and has no caption.
  var isHeading: Bool = false
  /// Counted only for spreads.
  var pagesAbove: Int = 0
  var headingsAbove: Int = 0

  func moved(by cells: Int, down distance: Double) -> Row {
    Row(
      start: start + cells, end: end + cells, y: y + distance, height: height, scale: scale,
      isHeading: isHeading)
  }
}
