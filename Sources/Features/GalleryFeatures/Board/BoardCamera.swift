import Boards
import DragDrop
import Observation

/// What part of a board one view shows, and how that moves.
@MainActor @Observable
package final class BoardCamera {
  private static let glideSeconds: Double = 0.25

  /// The view's own. It is empty until the view is first drawn.
  package var bounds: Rect = .zero
  package private(set) var value: Camera = Camera(center: .zero, zoom: 1)
  @ObservationIgnored package var animates: Bool = false
  /// How far the user can zoom, which goes by what lies on the board.
  @ObservationIgnored var zooms: ClosedRange<Double> = Camera.zooms

  private var glide: (from: Camera, to: Camera, seconds: Double)?

  package var isGliding: Bool { glide != nil }
  package var zoom: Double { value.zoom }
  package var seenRect: Rect { value.seenRect(in: bounds) }

  package func boardPoint(_ point: Point) -> Point { value.boardPoint(point, in: bounds) }

  package func viewRect(_ rect: Rect) -> Rect { value.viewRect(rect, in: bounds) }

  package func viewBox(_ box: Box) -> Box { Box(viewRect(box.rect), angle: box.angle) }

  /// The board moves by `shift`, in the view's points.
  package func pan(by shift: Point) { jump(to: value.panned(by: shift)) }

  /// What is at `pivot`, or else in the middle, stays there.
  package func zoom(by factor: Double, around pivot: Point? = nil) {
    let wanted = min(max(zoom * factor, min(zooms.lowerBound, zoom)), max(zooms.upperBound, zoom))
    jump(to: value.zoomed(to: wanted, around: pivot ?? bounds.center, in: bounds))
  }

  package func advance(by seconds: Double) {
    guard let (from, to, elapsed) = glide else { return }
    let share = min((elapsed + seconds) / Self.glideSeconds, 1)
    let rest = 1 - share
    value = share == 1 ? to : from.interpolated(to: to, by: 1 - rest * rest * rest)
    glide = share == 1 ? nil : (from, to, elapsed + seconds)
  }

  func jump(to camera: Camera) {
    if glide != nil { glide = nil }
    value = camera
  }

  func fit(_ rect: Rect) { move(to: Camera(fitting: rect, in: bounds)) }

  /// Pans to a rectangle whose middle is out of view.
  func reveal(_ rect: Rect) {
    let goal = glide?.to ?? value
    let seen = goal.seenRect(in: bounds)
    let room = seen.inset(by: min(seen.width, seen.height) / 20)
    guard !room.contains(rect.center) else { return }
    func shift(_ start: Double, _ length: Double, into roomStart: Double, _ roomLength: Double)
      -> Double
    {
      guard length < roomLength else { return start + length / 2 - (roomStart + roomLength / 2) }
      return min(start - roomStart, 0) + max(start + length - roomStart - roomLength, 0)
    }
    let offset = Point(
      x: shift(rect.x, rect.width, into: room.x, room.width),
      y: shift(rect.y, rect.height, into: room.y, room.height))
    move(to: Camera(center: goal.center + offset, zoom: goal.zoom))
  }

  private func move(to camera: Camera) {
    if animates { glide = (value, camera, 0) } else { jump(to: camera) }
  }
}
