import CGtkShim
import DragDrop

/// Draws a drag's previews: over Salon's own windows in a layer of theirs, and elsewhere in the
/// desktop's drag icon.
///
/// The icon alone is not enough: it cannot be animated to where the items land, it is an opaque
/// rectangle where there is no compositor, and sway 1.7 ignores its hot spot.
@MainActor
final class DragStage: DragAnimator {
  private struct Layer {
    weak var canvas: Canvas?
  }

  /// A place of the pointer in one of Salon's windows.
  private struct Pointer {
    let layer: Layer
    let point: Point
    /// False once the pointer has left the window from this point.
    var isInside: Bool = true
  }

  private static let liftSeconds: Double = 0.18

  private var layers: [Layer] = []
  private var stack: PreviewStack?
  private var icon: DragIcon?
  private var flight: Flight?
  private var pointer: Pointer?

  private var now: Double { Double(g_get_monotonic_time()) / 1e6 }

  func makeLayer() -> Canvas {
    let canvas = Canvas().ignoringPointer()
    layers = layers.filter { $0.canvas != nil } + [Layer(canvas: canvas)]
    canvas.draw = { [weak self, weak canvas] painter, _ in
      guard let self else { return }
      if let flight, flight.layer === canvas { flight.draw(with: painter) }
      if let stack, let pointer, pointer.isInside, pointer.layer.canvas === canvas {
        stack.drawCarried(in: stack.frame(pointer: pointer.point, at: now), with: painter)
        if stack.isAnimating(at: now) { Task { self.redraw() } }
      }
    }
    return canvas
  }

  /// Moves the previews to a point in a layer. Nil says that the pointer has left the layer's window.
  func follow(_ point: Point?, in canvas: Canvas) {
    if let point {
      pointerDidMove(to: Pointer(layer: Layer(canvas: canvas), point: point))
    } else if let pointer, pointer.layer.canvas === canvas {
      pointerDidMove(to: Pointer(layer: pointer.layer, point: pointer.point, isInside: false))
    }
  }

  func lift(
    _ session: DragSession, drag: OpaquePointer?, texture: @escaping PreviewStack.TextureSource
  ) {
    flight = nil
    guard let stack = PreviewStack(session, source: texture),
      let view = session.source.view as? Widget
    else { return }
    self.stack = stack
    stack.show(DropProposal(.cancel), at: now, duration: view.animates ? Self.liftSeconds : 0)
    icon = DragIcon(of: stack, drag: drag)
    pointer = nil
    if let start = locate(session.startLocation, in: view) {
      pointerDidMove(to: Pointer(layer: Layer(canvas: start.layer), point: start.point))
    }
  }

  func update(_ session: DragSession, proposal: DropProposal) {
    guard let stack, stack.session === session else { return }
    stack.show(
      proposal, at: now, duration: pointer?.layer.canvas?.animates == true ? Self.liftSeconds : 0)
    redraw()
  }

  func land(
    _ session: DragSession, on landings: [Landing], then done: @escaping @MainActor () -> Void
  ) {
    guard let carried = stack, carried.session === session else { return done() }
    redraw()
    icon?.isShown = false
    stack = nil
    icon = nil
    let goal: Canvas? = (landings.first?.view as? Widget).flatMap { locate(.zero, in: $0)?.layer }
    guard let layer = goal, layer.animates else { return done() }
    // If the pointer was last seen in another window, the flight starts at the top of this one.
    let start: Point =
      pointer.flatMap { $0.layer.canvas === layer ? $0.point : nil }
      ?? Point(x: layer.bounds.center.x, y: 0)
    flight = Flight(
      of: carried, from: carried.cards(in: carried.frame(pointer: start, at: now)), to: landings,
      in: layer
    ) {
      [weak self] in
      done()
      // The cells reappear only in the next frame, so the previews stay until then to avoid a flicker.
      Task { self?.endFlight(of: session) }
    }
  }

  private func endFlight(of session: DragSession) {
    guard flight?.stack.session === session else { return }
    flight?.layer?.redraw()
    flight = nil
  }

  private func locate(_ point: Point, in view: Widget) -> (layer: Canvas, point: Point)? {
    layers.lazy.compactMap(\.canvas).compactMap { layer in
      view.convert(point, to: layer).map { (layer, $0) }
    }.first
  }

  private func pointerDidMove(to new: Pointer) {
    guard stack != nil else { return }
    redraw()
    pointer = new
    icon?.isShown = !new.isInside
    redraw()
  }

  private func redraw() {
    pointer?.layer.canvas?.redraw()
  }
}
