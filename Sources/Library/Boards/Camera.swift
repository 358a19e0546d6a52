import DragDrop

/// The part of a board that a view shows. Windows store it as JSON, so no field may be renamed.
package struct Camera: Codable, Equatable, Sendable {
  package static let zooms: ClosedRange<Double> = 1e-7...1e5

  /// The board's point at the middle of the view.
  private var x: Double
  private var y: Double
  /// The view's points for each of the board's units.
  package let zoom: Double

  package init(center: Point, zoom: Double) {
    x = center.x
    y = center.y
    self.zoom = min(max(zoom, Self.zooms.lowerBound), Self.zooms.upperBound)
  }

  /// Shows all of a rectangle, with a margin.
  package init(fitting rect: Rect, in view: Rect) {
    let room = view.inset(by: min(view.width, view.height) * 0.05)
    self.init(center: rect.center, zoom: min(room.width / rect.width, room.height / rect.height))
  }

  package var center: Point { Point(x: x, y: y) }

  package func boardPoint(_ point: Point, in view: Rect) -> Point {
    center + (point - view.center) * (1 / zoom)
  }

  package func viewPoint(_ point: Point, in view: Rect) -> Point {
    view.center + (point - center) * zoom
  }

  package func viewRect(_ rect: Rect, in view: Rect) -> Rect {
    let corner = viewPoint(Point(x: rect.x, y: rect.y), in: view)
    return Rect(x: corner.x, y: corner.y, width: rect.width * zoom, height: rect.height * zoom)
  }

  package func seenRect(in view: Rect) -> Rect {
    Rect(center: center, width: view.width / zoom, height: view.height / zoom)
  }

  /// The board moves by `shift`, in the view's points.
  package func panned(by shift: Point) -> Camera {
    Camera(center: center - shift * (1 / zoom), zoom: zoom)
  }

  /// What is at `pivot` in the view stays there.
  package func zoomed(to new: Double, around pivot: Point, in view: Rect) -> Camera {
    let zoomed = Camera(center: center, zoom: new)
    return zoomed.panned(by: pivot - zoomed.viewPoint(boardPoint(pivot, in: view), in: view))
  }

  package func interpolated(to other: Camera, by progress: Double) -> Camera {
    let width = 1 / zoom + (1 / other.zoom - 1 / zoom) * progress
    return Camera(center: center + (other.center - center) * progress, zoom: 1 / width)
  }
}
