import DragDrop
import GalleryModel

/// A picture, a note or an empty frame, where it lies on a board.
package struct BoardItem: Sendable {
  /// The width over the height of a frame that has no pictures.
  static let emptyFrameRatio: Double = 5

  package let key: BoardKey
  /// Of a picture. A note has one only while it is being packed.
  package internal(set) var section: SectionID?
  package var placement: Placement {
    didSet { follow() }
  }
  package private(set) var box: Box = Box(.zero)
  package private(set) var bounds: Rect = .zero
  /// Whether a filter or a folded section hides it. It keeps its place, and its frame carries it.
  package var isHidden: Bool = false

  /// The width and the height at a `size` of 1.
  private let shape: (width: Double, height: Double)

  package init(
    _ key: BoardKey, at placement: Placement, aspectRatio: Double, in section: SectionID? = nil
  ) {
    self.init(key, placement, (min(aspectRatio, 1), min(1 / aspectRatio, 1)), section)
  }

  package init(note key: BoardKey, at placement: Placement) {
    let text = NoteText(placement.text ?? "")
    self.init(key, placement, (text.width, text.height), nil)
  }

  private init(
    _ key: BoardKey, _ placement: Placement, _ shape: (Double, Double), _ section: SectionID?
  ) {
    self.key = key
    self.placement = placement
    self.shape = shape
    self.section = section
    follow()
  }

  private mutating func follow() {
    let rect = Rect(
      center: placement.center, width: shape.width * placement.size,
      height: shape.height * placement.size)
    box = Box(rect, angle: placement.angle)
    bounds = box.bounds
  }
}

extension Placement {
  /// A turn by key, or with Shift, goes in steps of so many degrees.
  package static let turnStep: Double = 15

  /// An upright picture that fills a rectangle.
  package init(filling rect: Rect, layer: Int) {
    self.init(x: rect.center.x, y: rect.center.y, size: max(rect.width, rect.height), layer: layer)
  }

  package var center: Point {
    get { Point(x: x, y: y) }
    set { (x, y) = (newValue.x, newValue.y) }
  }

  package func moved(by shift: Point) -> Placement {
    var moved = self
    moved.center = center + shift
    return moved
  }

  package func scaled(by factor: Double, around pivot: Point) -> Placement {
    var scaled = self
    scaled.center = pivot + (center - pivot) * factor
    scaled.size = size * factor
    return scaled
  }

  package func turned(by degrees: Double, around pivot: Point) -> Placement {
    var turned = self
    turned.center = center.turned(by: degrees, around: pivot)
    // Rounding lets a turn and its opposite come back to exactly upright.
    turned.angle = ((angle + degrees).remainder(dividingBy: 360) * 1e6).rounded() / 1e6
    return turned
  }
}

extension [BoardItem] {
  /// Nil if there are none.
  package var extent: Rect? { lazy.map(\.bounds).union }

  /// A row takes all that begins above the middle of each of its items.
  package var inReadingOrder: [BoardItem] {
    var rows: [[BoardItem]] = []
    var middle = -Double.infinity
    for item in sorted(by: { $0.bounds.y < $1.bounds.y }) {
      if item.bounds.y >= middle {
        rows.append([])
        middle = .infinity
      }
      rows[rows.count - 1].append(item)
      middle = Swift.min(middle, item.bounds.center.y)
    }
    return rows.flatMap { $0.sorted { $0.bounds.center.x < $1.bounds.center.x } }
  }

  /// The median height of the pictures. Nil if there are none.
  package var usualHeight: Double? {
    let heights = filter { $0.key.picture != nil }.map(\.box.rect.height).sorted()
    return heights.isEmpty ? nil : heights[heights.count / 2]
  }

  package func changing(_ new: (BoardItem) -> Placement) -> BoardChange {
    Dictionary(uniqueKeysWithValues: map { ($0.key, new($0)) })
  }
}
