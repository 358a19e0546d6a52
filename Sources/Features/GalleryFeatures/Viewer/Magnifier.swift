import DragDrop

/// Where a picture lies in its part of the viewer, as it is zoomed and panned.
package struct Magnifier: Equatable {
  private static let greatestZoom: Double = 16

  package var view: Rect = .zero
  /// The picture at 100%: one of its pixels to each of the screen's.
  package var natural: Rect = Rect(x: 0, y: 0, width: 1, height: 1)
  /// Whether a small picture is enlarged to fit.
  var enlarges: Bool = false

  /// Nil fits the view.
  private var chosenZoom: Double?
  /// The point of the picture that is in the view's middle, in shares of its size.
  private var focus: Point = Point(x: 0.5, y: 0.5)

  package init() {}

  /// 1 is 100%.
  package var zoom: Double { max(chosenZoom ?? 0, fittingZoom) }
  package var isFitted: Bool { zoom == fittingZoom }

  package var frame: Rect {
    let width = natural.width * zoom
    let height = natural.height * zoom
    func start(_ length: Double, in room: Double, focus: Double) -> Double {
      length <= room ? (room - length) / 2 : min(max(room / 2 - focus * length, room - length), 0)
    }
    return Rect(
      x: (view.x + start(width, in: view.width, focus: focus.x)).rounded(),
      y: (view.y + start(height, in: view.height, focus: focus.y)).rounded(), width: width,
      height: height)
  }

  package mutating func fit() {
    chosenZoom = nil
    focus = Point(x: 0.5, y: 0.5)
  }

  /// Keeps what is at `pivot`, or in the middle, where it is.
  package mutating func setZoom(_ wanted: Double, around pivot: Point? = nil) {
    let new = max(min(wanted, Self.greatestZoom), fittingZoom)
    let scaled = frame.scaled(by: new / zoom, around: pivot ?? view.center)
    chosenZoom = new == fittingZoom ? nil : new
    look(at: scaled)
  }

  package mutating func pan(x: Double, y: Double) {
    look(at: frame.offset(x: x, y: y))
  }

  /// Looks at the same share of its picture as `other` does of its own.
  mutating func keepStep(with other: Magnifier) {
    chosenZoom = other.isFitted ? nil : other.zoom * fittingZoom / other.fittingZoom
    focus = other.focus
  }

  /// Keeps looking at the same spot of a picture that is now seen mirrored.
  mutating func mirror() {
    focus.x = 1 - focus.x
  }

  /// Such as `41%`.
  package var percentage: String { "\(Int((zoom * 100).rounded()))%" }

  private var fittingZoom: Double {
    max(
      min(view.width / natural.width, view.height / natural.height, enlarges ? .infinity : 1), 1e-6)
  }

  private mutating func look(at frame: Rect) {
    focus = Point(
      x: (view.center.x - frame.x) / frame.width, y: (view.center.y - frame.y) / frame.height)
  }
}
