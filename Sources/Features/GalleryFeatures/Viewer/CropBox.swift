import DragDrop
import PixelGeometry

/// A crop that is being shaped, in pixels of the upright original.
package struct CropBox: Equatable {
  /// For each axis, the near edge (-1), the far one (1) or neither (0). Neither of both moves the box.
  package struct Handle: Equatable {
    package let x: Int
    package let y: Int

    /// Nil for a point that is more than `reach` outside.
    package init?(at point: Point, of rect: Rect, reach: Double) {
      guard rect.inset(by: -reach).contains(point) else { return nil }
      func edge(_ offset: Double, of length: Double) -> Int {
        let inner = min(reach, length / 3)
        return offset < inner ? -1 : offset > length - inner ? 1 : 0
      }
      self.init(
        x: edge(point.x - rect.x, of: rect.width), y: edge(point.y - rect.y, of: rect.height))
    }

    init(x: Int, y: Int) {
      self.x = x
      self.y = y
    }

    package var movesBox: Bool { x == 0 && y == 0 }
  }

  let size: PixelSize
  package private(set) var rect: Rect
  /// The width over the height that it is held to.
  private(set) var ratio: Double?

  init(_ area: PixelArea, in size: PixelSize) {
    self.size = size
    rect = Rect(area)
  }

  package var area: PixelArea {
    PixelArea(
      x: Int(rect.x.rounded()), y: Int(rect.y.rounded()), width: Int(rect.width.rounded()),
      height: Int(rect.height.rounded())
    ).clipped(to: size)
  }

  package var isWhole: Bool { area == PixelArea(size) }
  private var bounds: Rect { Rect(PixelArea(size)) }

  /// The box keeps its middle and its area as far as the picture lets it, so trying one ratio after
  /// another does not shrink it away.
  mutating func setRatio(_ new: Double?) {
    let wasLargest = rect.width >= bounds.width - 1 || rect.height >= bounds.height - 1
    ratio = new
    guard let new else { return }
    let largest = bounds.fitting(aspectRatio: new).width
    let width = wasLargest ? largest : min((rect.width * rect.height * new).squareRoot(), largest)
    rect = keptInside(Rect(center: rect.center, width: width, height: width / new))
  }

  /// The box after a handle has been dragged by an offset. It may be dragged across its other edge.
  func dragging(_ handle: Handle, by offset: Point) -> CropBox {
    var box = self
    guard !handle.movesBox else {
      box.rect = keptInside(rect.offset(x: offset.x, y: offset.y))
      return box
    }
    let across = Span(
      edge: handle.x, from: rect.x, to: rect.maxX, by: offset.x, within: bounds.width)
    let down = Span(
      edge: handle.y, from: rect.y, to: rect.maxY, by: offset.y, within: bounds.height)
    var (width, height) = (across.length, down.length)
    if let ratio {
      let wanted = max(handle.x == 0 ? 1 : width, handle.y == 0 ? 1 : height * ratio)
      width = min(wanted, across.room, down.room * ratio)
      height = width / ratio
    }
    box.rect = keptInside(
      Rect(x: across.start(for: width), y: down.start(for: height), width: width, height: height))
    return box
  }

  /// A box of no size at a point, for a drag that draws a new one.
  func collapsed(at point: Point) -> CropBox {
    var box = self
    box.rect = keptInside(Rect(center: point, width: 0, height: 0))
    return box
  }

  private func keptInside(_ rect: Rect) -> Rect {
    Rect(
      x: max(min(rect.x, bounds.width - rect.width), 0),
      y: max(min(rect.y, bounds.height - rect.height), 0),
      width: rect.width, height: rect.height)
  }
}

/// One axis of a box whose edge is being dragged.
private struct Span {
  let length: Double
  /// The greatest length that stays inside the picture.
  let room: Double
  /// What stays in place: the other edge, or the middle if no edge is dragged.
  private let anchor: Double
  /// The share of the length that lies before the anchor.
  private let share: Double

  init(edge: Int, from start: Double, to end: Double, by offset: Double, within limit: Double) {
    guard edge != 0 else {
      (length, room, anchor, share) = (end - start, limit, (start + end) / 2, 0.5)
      return
    }
    anchor = edge < 0 ? end : start
    let moved = min(max((edge < 0 ? start : end) + offset, 0), limit)
    length = max(abs(moved - anchor), 1)
    room = max(moved < anchor ? anchor : limit - anchor, 1)
    share = moved < anchor ? 1 : 0
  }

  func start(for length: Double) -> Double { anchor - share * length }
}
