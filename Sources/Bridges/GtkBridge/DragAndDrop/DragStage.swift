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

  private static let poseSeconds: Double = 0.18
  /// How far the pointer travels before the card shrinks to its carrying size.
  private static let travel: Double = 24

  private let removal: Countdown = Countdown(clock: SystemDragClock())
  private var layers: [Layer] = []
  private var stack: PreviewStack?
  private var icon: DragIcon?
  private var flight: Flight?
  private var pointer: Pointer?
  /// Where the card was lifted, until the pointer has travelled.
  private var start: Point?
  private var isCompact: Bool = false
  /// Whether a destination shows the items in place of the previews.
  private var isHidden: Bool = false

  private var now: Double { Double(g_get_monotonic_time()) / 1e6 }
  private var poseSeconds: Double { pointer?.layer.canvas?.animates == true ? Self.poseSeconds : 0 }

  func makeLayer() -> Canvas {
    let canvas = Canvas().styled("drag-preview").ignoringPointer()
    layers = layers.filter { $0.canvas != nil } + [Layer(canvas: canvas)]
    canvas.draw = { [weak self, weak canvas] painter, _ in
      guard let self else { return }
      if let flight, flight.layer === canvas { flight.draw(with: painter) }
      if let stack, let pointer, pointer.isInside, !isHidden, pointer.layer.canvas === canvas {
        let time: Double = now
        stack.draw(in: stack.pose(at: time), pointer: pointer.point, with: painter)
        if stack.isAnimating(at: time) { Task { self.redraw() } }
      }
    }
    return canvas
  }

  /// Moves the previews to a point in a layer. Nil says that the pointer has left the layer's window.
  func follow(_ point: Point?, in canvas: Canvas) {
    guard icon != nil else { return }
    if let point {
      pointerDidMove(to: Pointer(layer: Layer(canvas: canvas), point: point))
    } else if let pointer, pointer.layer.canvas === canvas {
      pointerDidMove(to: Pointer(layer: pointer.layer, point: pointer.point, isInside: false))
    }
  }

  /// Raises the item of a prepared drag from its cell. It goes on from a rise that is under way.
  func raise(_ session: DragSession, texture: @escaping PreviewStack.TextureSource) {
    let earlier: PreviewStack? = stack
    redraw()
    stack = PreviewStack(session, source: texture)
    pointer = nil
    guard let stack, let view = session.source.view as? Widget,
      let place = locate(session.startLocation, in: view)
    else { return }
    if let earlier, earlier.cell == stack.cell {
      stack.move(to: earlier.pose(at: now), at: now, duration: 0)
    }
    pointer = Pointer(layer: Layer(canvas: place.layer), point: place.point)
    start = place.point
    isCompact = false
    isHidden = false
    updatePose()
  }

  /// Lets a raised item sink back into its cell.
  func lower(_ session: DragSession) {
    guard let lowered = stack, lowered.session === session else { return }
    lowered.move(to: .resting(in: lowered.cell), at: now, duration: poseSeconds)
    redraw()
    removal.start(.seconds(poseSeconds)) { [weak self] in
      guard let self, stack === lowered else { return }
      redraw()
      stack = nil
    }
  }

  func lift(_ session: DragSession, drag: OpaquePointer?, from source: DragDropBridge.Source) {
    flight = nil
    raise(session, texture: source.texture)
    isHidden = source.showsOwnDrags
    icon = stack.map { DragIcon(of: $0, drag: drag) }
  }

  func itemsDidChange(in session: DragSession) {
    guard let stack, stack.session === session else { return }
    stack.collectTextures()
    redraw()
  }

  func update(_ session: DragSession, proposal: DropProposal) {
    guard let stack, stack.session === session else { return }
    stack.operation = proposal.operation
    stack.collectTextures()
    isCompact = !proposal.prefersFullSizePreview
    isHidden = proposal.hidesPreview
    updatePose()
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
    guard let layer = goal, layer.animates, !isHidden else { return done() }
    // If the pointer was last seen in another window, the flight starts at the top of this one.
    let start: Point =
      pointer.flatMap { $0.layer.canvas === layer ? $0.point : nil }
      ?? Point(x: layer.bounds.center.x, y: 0)
    flight = Flight(
      of: carried, from: carried.cards(in: carried.pose(at: now), pointer: start), to: landings,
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
    if let start, new.point.distance(to: start) > Self.travel { self.start = nil }
    updatePose()
  }

  private func updatePose() {
    guard let stack, let pointer, let layer = pointer.layer.canvas else { return }
    let room: Double = layer.bounds.height - pointer.point.y
    let travelling: CardPose =
      stack.travellingPose(isCompact: isCompact, room: room)
    stack.move(
      to: start == nil ? travelling : .risen(from: stack.cell), at: now, duration: poseSeconds)
    redraw()
  }

  private func redraw() {
    pointer?.layer.canvas?.redraw()
  }
}
