import Boards
import DragDrop
import GalleryModel

/// The box around a board's selection, in the view, with a handle at each corner and a knob above it.
package struct BoardHandles {
  package enum Handle: Equatable {
    /// An index of `Box.corners`.
    case corner(Int)
    case knob
  }

  private static let knobDistance: Double = 26
  /// Inside a box that is smaller than this, a press moves it and takes no handle.
  private static let smallBox: Double = 60

  package let box: Box

  /// Nil if there are no items.
  @MainActor
  package init?(around items: [BoardItem], camera: BoardCamera) {
    guard let extent = items.extent else { return nil }
    box = camera.viewBox(items.count == 1 ? items[0].box : Box(extent))
  }

  package var knob: Point {
    box.turned(Point(x: box.rect.center.x, y: box.rect.y - Self.knobDistance))
  }

  func handle(at point: Point, reach: Double) -> Handle? {
    guard min(box.rect.width, box.rect.height) > Self.smallBox || !box.contains(point) else {
      return nil
    }
    let handles: [(handle: Handle, point: Point)] =
      [(.knob, knob)] + box.corners.enumerated().map { (.corner($0), $1) }
    let nearest = handles.min { $0.point.distance(to: point) < $1.point.distance(to: point) }
    return nearest.flatMap { $0.point.distance(to: point) <= reach ? $0.handle : nil }
  }
}

/// A press on a handle, which scales items about the opposite corner or turns them about their middle. Its points
/// are the board's.
struct HandleDrag {

  /// A turn comes to rest at a right angle within so many degrees.
  private static let stickiness: Double = 3
  private static let leastFactor: Double = 0.02

  private let items: [BoardItem]
  private let handle: BoardHandles.Handle
  private let start: Point
  private let pivot: Point
  private let angle: Double

  @MainActor
  init(
    of handle: BoardHandles.Handle, among handles: BoardHandles, items: [BoardItem],
    at point: Point, camera: BoardCamera
  ) {
    self.items = items
    self.handle = handle
    start = camera.boardPoint(point)
    angle = handles.box.angle
    switch handle {
    case .corner(let index): pivot = camera.boardPoint(handles.box.corners[(index + 2) % 4])
    case .knob: pivot = camera.boardPoint(handles.box.rect.center)
    }
  }

  func change(at point: Point, inSteps: Bool) -> BoardChange {
    guard handle == .knob else {
      let (diagonal, pull) = (start - pivot, point - pivot)
      let share =
        (pull.x * diagonal.x + pull.y * diagonal.y)
        / (diagonal.x * diagonal.x + diagonal.y * diagonal.y)
      let factor = share > Self.leastFactor ? share : Self.leastFactor
      return items.changing { $0.placement.scaled(by: factor, around: pivot) }
    }
    let free = angle + point.bearing(from: pivot) - start.bearing(from: pivot)
    let miss = free.remainder(dividingBy: inSteps ? Placement.turnStep : 90)
    let rested = inSteps || abs(miss) <= Self.stickiness ? free - miss : free
    return items.changing { $0.placement.turned(by: rested - angle, around: pivot) }
  }
}
