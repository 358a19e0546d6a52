import CGtkShim
import DragDrop

/// Draws a drag's previews: in the desktop's drag icon while they are carried, and in a layer over
/// the window while they land, since GTK only hides its icon at the end.
@MainActor
package final class DragStage: DragAnimator {
  private struct Layer {
    weak var canvas: Canvas?
  }

  private static let liftSeconds: Double = 0.18
  /// Room around the front card for the cards behind it, the shadow and the badge.
  private static let iconMargin: Double = 64

  private var layers: [Layer] = []
  private var stack: PreviewStack?
  private var icon: (window: Widget, canvas: Canvas, ticker: FrameTicker)?
  private var flight: Flight?
  /// The pointer's last place in one of our windows.
  private var pointer: (layer: Layer, point: Point, isInside: Bool)?

  private var now: Double { Double(g_get_monotonic_time()) / 1e6 }

  /// Without a compositor an icon is an opaque rectangle, so over our own windows the layer draws it.
  private var isComposited: Bool { gdk_display_is_composited(gdk_display_get_default()) != 0 }

  /// The layer for a window. Lay it over the window's whole content, and keep it alive.
  package func makeLayer(for window: Window) -> Canvas {
    let canvas: Canvas = Canvas().ignoringPointer()
    layers = layers.filter { $0.canvas != nil } + [Layer(canvas: canvas)]
    canvas.draw = { [weak self, weak canvas] painter, _ in
      guard let self else { return }
      if let flight, flight.layer === canvas { flight.draw(with: painter) }
      if let stack, let pointer, pointer.isInside, pointer.layer.canvas === canvas, !isComposited {
        stack.drawCarried(pointer: pointer.point, at: now, with: painter)
        if stack.isAnimating(at: now) { Task { self.redraw() } }
      }
    }
    let motion: Object = window.add(gtk_drop_controller_motion_new(), capturing: true)
    for signal in ["enter", "motion"] {
      motion.on(signal) { [weak self, weak window, weak canvas] in
        guard let canvas,
          let point = window?.convert(Point(x: $0.double(0), y: $0.double(1)), to: canvas)
        else { return }
        self?.pointerDidMove(to: (Layer(canvas: canvas), point, true))
      }
    }
    motion.on("leave") { [weak self, weak canvas] _ in
      guard let last = self?.pointer, last.layer.canvas === canvas else { return }
      self?.pointerDidMove(to: (last.layer, last.point, false))
    }
    return canvas
  }

  func lift(
    _ session: DragSession, drag: OpaquePointer?, texture: @escaping PreviewStack.TextureSource
  ) {
    flight = nil
    guard let stack = PreviewStack(session, source: texture),
      let view = session.source.view as? Widget
    else { return }
    self.stack = stack
    let full: Rect = stack.frame(pointer: .zero, at: now)
    stack.show(DropProposal(.cancel), at: now, duration: view.animates ? Self.liftSeconds : 0)
    let carried: Rect = stack.frame(pointer: .zero, at: .infinity)
    let side: Double = max(full.width, full.height, carried.width, carried.height)
    let area: Rect =
      isComposited
      ? Rect(center: full.center, width: side, height: side).inset(by: -Self.iconMargin) : carried
    let hotSpot: Point = Point(x: -area.x.rounded(), y: -area.y.rounded())

    let canvas: Canvas = Canvas().sized(
      width: max(Int(area.width), 1), height: max(Int(area.height), 1))
    canvas.draw = { [weak self, isComposited] painter, bounds in
      guard let self else { return }
      guard !isComposited else {
        return stack.drawCarried(pointer: hotSpot, at: now, with: painter)
      }
      stack.draw(Array(stack.cards(in: bounds).prefix(1)), with: painter, isFlat: true)
      stack.drawBadge(at: Point(x: bounds.maxX - 6, y: 20), with: painter)
    }
    let window: Widget = Widget(taking: g_object_ref(gtk_drag_icon_get_for_drag(drag)))
    gtk_drag_icon_set_child(window.opaque, canvas.widget)
    gdk_drag_set_hotspot(drag, Int32(hotSpot.x), Int32(hotSpot.y))
    let ticker: FrameTicker = FrameTicker(canvas)
    ticker.step = { [weak self, weak canvas] _ in
      canvas?.redraw()
      return self.map { stack.isAnimating(at: $0.now) } ?? false
    }
    icon = (window, canvas, ticker)
    pointer = nil
    if let (layer, point) = locate(session.startLocation, in: view) {
      pointerDidMove(to: (Layer(canvas: layer), point, true))
    }
  }

  package func update(_ session: DragSession, proposal: DropProposal) {
    guard let stack, stack.session === session else { return }
    stack.show(proposal, at: now, duration: icon?.canvas.animates == true ? Self.liftSeconds : 0)
    redraw()
  }

  package func land(
    _ session: DragSession, on landings: [Landing], then done: @escaping @MainActor () -> Void
  ) {
    guard let carried = stack, carried.session === session else { return done() }
    redraw()
    icon?.window.isVisible = false
    (stack, icon) = (nil, nil)
    let goal: Canvas? = (landings.first?.view as? Widget).flatMap { locate(.zero, in: $0)?.layer }
    guard let layer = goal, layer.animates else { return done() }
    // A drag that ends over another window comes home from the top of this one.
    let start: Point =
      pointer.flatMap { $0.layer.canvas === layer ? $0.point : nil }
      ?? Point(x: layer.bounds.center.x, y: 0)
    flight = Flight(
      of: carried, from: carried.cards(in: carried.frame(pointer: start, at: now)), to: landings,
      in: layer
    ) {
      [weak self] in
      done()
      // The cells show again in the next frame, and the previews must cover for them until then.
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

  private func pointerDidMove(to new: (layer: Layer, point: Point, isInside: Bool)) {
    guard stack != nil else { return }
    pointer?.layer.canvas?.redraw()
    pointer = new
    if !isComposited { icon?.window.isVisible = !new.isInside }
    redraw()
  }

  private func redraw() {
    if isComposited { icon?.ticker.start() } else { pointer?.layer.canvas?.redraw() }
  }
}
