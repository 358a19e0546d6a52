import DragDrop

/// How the front card of a drag is held: its size, its shadow and its place by the pointer.
struct CardPose: Equatable {
  /// The card's longer side while it is carried.
  private static let carriedLength: Double = 168
  /// The most that a carried card takes of its cell's length, which leaves most of the gap in view.
  private static let carriedShare: Double = 0.62
  /// The card's longer side over a destination that asks for a small preview.
  private static let compactLength: Double = 52
  /// How far below the pointer a compact card hangs, to clear its destination's label.
  private static let clearance: Double = 34
  /// How much a held card grows on each side.
  private static let rise: Double = 6

  /// The card's frame, measured from the pointer.
  var frame: Rect
  /// How high the card floats, from 0 to 1, which sets its shadow.
  var depth: Double = 1
  /// How far the cards behind it have fanned out, from 0 to 1.
  var spread: Double = 1

  /// The card in its cell, whose frame is measured from the point at which it is held.
  static func resting(in cell: Rect) -> CardPose {
    CardPose(frame: cell, depth: 0, spread: 0)
  }

  static func risen(from cell: Rect) -> CardPose {
    let scale: Double = 1 + 2 * rise / max(cell.width, cell.height)
    return CardPose(frame: cell.scaled(by: scale, around: cell.center), spread: 0)
  }

  static func carried(from cell: Rect) -> CardPose {
    let side: Double = max(cell.width, cell.height)
    let length: Double = max(min(side * carriedShare, carriedLength), min(side, compactLength))
    let grip = Point(x: min(max(0, cell.x), cell.maxX), y: min(max(0, cell.y), cell.maxY))
    let held: Rect = cell.offset(x: -grip.x, y: -grip.y)
    return CardPose(frame: held.scaled(by: length / side, around: .zero))
  }

  /// A card with a name keeps its size, so that it can be read, and trails behind the pointer.
  static func trailing(_ cell: Rect) -> CardPose {
    CardPose(frame: Rect(x: 10, y: 20, width: cell.width, height: cell.height))
  }

  /// `room` is the distance from the pointer to the window's bottom edge. Where the card would be cut
  /// off there, it stays at the edge, or above the strip along it if the pointer is in that.
  static func compact(from cell: Rect, room: Double) -> CardPose {
    let scale: Double = min(compactLength / max(cell.width, cell.height), 1)
    let width: Double = cell.width * scale
    let height: Double = cell.height * scale
    let lowestBottom: Double = room < compactLength ? room - compactLength : room - 4
    let y: Double = min(clearance, lowestBottom - height)
    return CardPose(frame: Rect(x: -width / 2, y: y, width: width, height: height))
  }

  func interpolated(to other: CardPose, by progress: Double) -> CardPose {
    CardPose(
      frame: frame.interpolated(to: other.frame, by: progress),
      depth: depth + (other.depth - depth) * progress,
      spread: spread + (other.spread - spread) * progress)
  }
}
