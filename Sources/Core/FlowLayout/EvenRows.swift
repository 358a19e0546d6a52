import DragDrop

/// Breaks pictures into justified rows for a page that does not change. Unlike the grid's `RowBreaker` it
/// weighs all the rows together, so their heights are as even as they can be, and the last can be full.
package struct EvenRows: Sendable {
  package let ratios: [Double]
  package var width: Double
  package let spacing: Double

  package init(ratios: [Double], width: Double, spacing: Double) {
    self.ratios = ratios
    self.width = width
    self.spacing = spacing
  }

  /// The rows of some of the pictures that come nearest to a height.
  package func rows(of pictures: Range<Int>, near goal: Double, fillingLast: Bool) -> [Range<Int>] {
    // For each start, the least cost of all that follows, and where the first row then ends.
    var best = [(cost: Double, end: Int)](
      repeating: (0, pictures.upperBound), count: pictures.count + 1)
    for start in pictures.reversed() {
      var choice = (cost: Double.infinity, end: start + 1)
      var sum: Double = 0
      for end in start + 1...pictures.upperBound {
        sum += ratios[end - 1]
        let share = (width - spacing * Double(end - start - 1)) / sum / goal
        if share < 0.4, end > start + 1 { break }
        let isLoose = !fillingLast && end == pictures.upperBound && share > 1
        let unevenness = isLoose ? 0 : share + 1 / share - 2
        let cost = unevenness * Double(end - start) + best[end - pictures.lowerBound].cost
        if cost < choice.cost { choice = (cost, end) }
      }
      best[start - pictures.lowerBound] = choice
    }
    var rows: [Range<Int>] = []
    while case let start = rows.last?.upperBound ?? pictures.lowerBound, start < pictures.upperBound
    {
      rows.append(start..<best[start - pictures.lowerBound].end)
    }
    return rows
  }

  /// The height at which a row fills the width.
  package func height(of row: Range<Int>) -> Double {
    (width - spacing * Double(row.count - 1)) / ratios[row].reduce(0, +)
  }

  package func frames(of row: Range<Int>, at corner: Point, height: Double) -> [Rect] {
    var x = corner.x
    return ratios[row].map { ratio in
      defer { x += ratio * height + spacing }
      return Rect(x: x, y: corner.y, width: ratio * height, height: height)
    }
  }
}
