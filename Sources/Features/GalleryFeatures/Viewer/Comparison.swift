import DragDrop
import GalleryModel

/// The pictures that the viewer shows side by side.
package struct Comparison: Equatable {
  package static let counts: ClosedRange<Int> = 2...9
  /// The room under each picture for its title, marks and button.
  package static let labelHeight: Double = 34
  private static let spacing: Double = 8

  /// One that is trashed stays a member, so that an undo brings it back.
  var members: Set<PictureID>

  /// The room for each picture without its label, in the rows that show them largest.
  static func areas(for ratios: [Double], in bounds: Rect, isMirrored: Bool) -> [Rect] {
    let room = bounds.inset(by: spacing / 2)
    let layouts = (1...max(ratios.count, 1)).map { areas(ratios.count, columns: $0, in: room) }
    func coverage(_ areas: [Rect]) -> Double {
      zip(areas, ratios).map { $0.fitting(aspectRatio: $1) }.reduce(0) { $0 + $1.width * $1.height }
    }
    let best = layouts.max { coverage($0) < coverage($1) } ?? []
    return best.map { isMirrored ? $0.offset(x: bounds.maxX + bounds.x - $0.maxX - $0.x) : $0 }
  }

  /// A last row that is not full is centred.
  private static func areas(_ count: Int, columns: Int, in room: Rect) -> [Rect] {
    let rows = (count + columns - 1) / columns
    let width = (room.width / Double(columns)).rounded(.down)
    let height = (room.height / Double(max(rows, 1))).rounded(.down)
    return (0..<count).map { index in
      let (row, column) = index.quotientAndRemainder(dividingBy: columns)
      let spare = Double(columns - min(count - row * columns, columns))
      return Rect(
        x: (room.x + (Double(column) + spare / 2) * width + spacing / 2).rounded(),
        y: room.y + Double(row) * height + spacing / 2, width: max(width - spacing, 1),
        height: max(height - spacing - labelHeight, 1))
    }
  }
}
