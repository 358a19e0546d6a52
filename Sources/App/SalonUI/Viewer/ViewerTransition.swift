import DragDrop
import GtkBridge

/// Lets a picture grow out of its cell into the viewer, and shrink back. The window changes at once,
/// so keys never wait, while a still of its old look fades away over it.
@MainActor
final class ViewerTransition {
  struct Flight {
    let texture: PosedTexture
    let start: Rect
    /// Asked in every frame, since the new view has no size yet when the flight begins.
    let end: @MainActor () -> Rect?
    /// Covers the picture's old place in the still, as `0xRRGGBB`.
    var cover: UInt32?
  }

  private static let seconds: Double = 0.22

  /// Lies over `content`, and has its coordinates.
  let layer: Canvas = Canvas().ignoringPointer()

  private let camera: StillCamera
  private let ticker: FrameTicker
  private var running: (still: Still, flight: Flight?, done: @MainActor () -> Void)?
  /// Nil until the first frame, so that the time which that takes does not count.
  private var easing: Easing?

  init(over content: Widget) {
    camera = StillCamera(content)
    ticker = FrameTicker(layer)
    layer.draw = { [weak self] in self?.draw(with: $0, in: $1) }
    ticker.step = { [weak self] _ in self?.step() ?? false }
  }

  func begin(_ flight: Flight?, then done: @escaping @MainActor () -> Void = {}) {
    running.take()?.done()
    guard layer.animates else { return done() }
    running = (camera.take(), flight, done)
    easing = nil
    layer.redraw()
    ticker.start()
  }

  private func step() -> Bool {
    easing = easing ?? Easing(start: ticker.now, duration: Self.seconds)
    if easing?.progress(at: ticker.now) == 1 { running.take()?.done() }
    layer.redraw()
    return running != nil
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    guard let (still, flight, _) = running else { return }
    let progress = easing?.progress(at: ticker.now) ?? 0
    let end = flight?.end()
    painter.faded(to: 1 - progress) {
      painter.draw(still, in: bounds)
      if let flight, end != nil, let cover = flight.cover {
        painter.fill(flight.start.inset(by: -1), Color(cover))
      }
    }
    if let flight, let end {
      painter.draw(flight.texture, in: flight.start.interpolated(to: end, by: progress))
    }
  }
}
