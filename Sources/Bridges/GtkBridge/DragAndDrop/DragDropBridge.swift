import CGtkShim
import DragDrop

/// Connects GTK's drag sources and drop targets to the router, and keeps GDK's objects beside the
/// sessions that they stand for. It also maps the input of a drag: Escape cancels, Space adds items,
/// Shift asks for a move, and on X11 the wheel scrolls the view under the pointer.
@MainActor
package final class DragDropBridge {
  /// The context of one GTK controller's callbacks. It does not keep the controller's widget alive.
  private final class Site {
    weak var bridge: DragDropBridge?
    weak var widget: Widget?
    weak var source: DragInteraction?
    weak var target: DropInteraction?
    /// Set for a whole window, which takes no drop but follows the pointer.
    var layer: Canvas?
    var texture: PreviewStack.TextureSource = { _ in nil }
  }

  /// A drag from another application, while it is over one destination.
  private final class ForeignDrag {
    let drop: Object
    var session: DropSession?
    /// The time of the drop event, which an X11 source wants with each read.
    var time: UInt32 = 0

    init(drop: Object) {
      self.drop = drop
    }
  }

  /// The bridge whose drag is under way, for the X11 input hook, which has no context argument.
  private static weak var watching: DragDropBridge?

  private let stage: DragStage = DragStage()

  private let router: DragDropRouter
  private let policy: TransferPolicy
  private var prepared: DragSession?
  /// The drag that began in this process.
  private var own: (session: DragSession, drag: Object)?
  private var foreignDrag: ForeignDrag?
  private weak var hovered: Site?

  package init(router: DragDropRouter, policy: TransferPolicy) {
    self.router = router
    self.policy = policy
    router.animator = stage
  }

  /// `widget` must be kept alive by the caller. `texture` gives what a preview shows.
  package func attach(
    _ source: DragInteraction, to widget: Widget, texture: @escaping PreviewStack.TextureSource
  ) {
    let site: Site = makeSite(widget)
    site.source = source
    site.texture = texture
    source.view = widget
    salon_drag_source_attach(widget.widget, Self.callbacks, Box.retain(site))
  }

  /// Takes drops anywhere on `widget`, and reports them in the coordinates of `view`.
  package func attach(_ target: DropInteraction, to widget: Widget, view: Widget? = nil) {
    let site: Site = makeSite(widget)
    site.target = target
    target.view = view ?? widget
    salon_drop_target_attach(widget.widget, Self.callbacks, Box.retain(site))
  }

  /// The layer in which a window draws previews. Lay it over all its content. The window keeps it.
  package func makeLayer(for window: Window) -> Canvas {
    let site = makeSite(window)
    let layer = stage.makeLayer()
    site.layer = layer
    // A drop target follows the pointer, because GTK 4.8's drop motion controller sends no leave when
    // the pointer goes out of the window.
    salon_drop_target_attach(window.widget, Self.callbacks, Box.retain(site))
    watchKeys(in: window)
    return layer
  }

  /// Follows Escape and Space during a drag, where the compositor lets them reach the window.
  private func watchKeys(in window: Window) {
    let keys: Object = window.add(gtk_event_controller_key_new(), capturing: true)
    keys.ask("key-pressed") { [weak self] in
      guard let self, own != nil else { return false }
      if let input = ["Escape": SalonDragInput.escape, "space": .spaceDown][KeyPress($0).name] {
        handle(input)
      }
      return true
    }
    keys.on("key-released") { [weak self] in
      if KeyPress($0).name == "space" { self?.handle(.spaceUp) }
    }
  }

  /// Stops the pointer's drag, as Escape does.
  package func cancelDrag() {
    guard let own else { return }
    router.end(own.session, with: .cancel)
    salon_drag_cancel(own.drag.opaque)
  }

  private func makeSite(_ widget: Widget) -> Site {
    let site = Site()
    site.bridge = self
    site.widget = widget
    return site
  }

  private static var callbacks: SalonDragDropCallbacks {
    SalonDragDropCallbacks(
      drag_prepare: { box, x, y in
        Box<Site>.open(box) { site in site.bridge?.prepare(site, at: Point(x: x, y: y)) }
      },
      drag_begin: { box, drag in Box<Site>.open(box, with: drag) { $0.bridge?.begin($1, at: $0) } },
      drag_end: { box, drag, cancelled in
        Box<Site>.open(box, with: drag) { $0.bridge?.end($1, cancelled: cancelled != 0) }
      },
      drop_motion: { box, drop, x, y in
        Box<Site>.open(box, with: drop) {
          $0.bridge?.move($1, over: $0, to: Point(x: x, y: y)) ?? .refuse
        }
      },
      drop_leave: { box, drop in Box<Site>.open(box, with: drop) { $0.bridge?.leave($1, from: $0) }
      },
      drop_perform: { box, drop, x, y, time in
        Box<Site>.open(box, with: drop) { site, drop in
          guard let bridge = site.bridge else { return salon_drop_finish(drop, 0) }
          bridge.perform(drop, on: site, at: Point(x: x, y: y), time: time)
        }
      }, release: releaseBox)
  }

  // MARK: Sources

  private func prepare(_ site: Site, at point: Point) -> UnsafeMutablePointer<GdkContentProvider>? {
    prepared = site.source.flatMap { router.prepareDrag(from: $0, at: point) }
    return prepared.flatMap { ContentTransfer.content(for: $0.makeOffer()) }
  }

  private func begin(_ drag: OpaquePointer?, at site: Site) {
    guard let session = prepared.take() else { return }
    own = (session, Object.retaining(drag))
    router.begin(session)
    stage.lift(session, drag: drag, texture: site.texture)
    Self.watching = self
    salon_x11_watch_drag_input { input in
      MainActor.assumeIsolated { DragDropBridge.watching?.handle(input) }
    }
  }

  private func end(_ drag: OpaquePointer?, cancelled: Bool) {
    guard let session = own?.session, own?.drag.opaque == drag else { return }
    own = nil
    salon_x11_watch_drag_input(nil)
    // Other applications always get a copy. After a drop in this process the router ignores this.
    router.end(session, with: cancelled ? .cancel : .copy)
  }

  private func handle(_ input: SalonDragInput) {
    guard let drag = own?.session else { return }
    switch input {
    case .escape:
      router.end(drag, with: .cancel)
      // GDK's drag is cancelled later, because GDK goes on using it after this event handler.
      Task { if own?.session === drag { cancelDrag() } }
    case .spaceDown, .spaceUp:
      router.setAddingItems(input == .spaceDown)
    case .wheelUp, .wheelDown:
      if let view = hovered?.target?.view as? Widget {
        scroll(view, direction: input == .wheelUp ? -1 : 1)
      }
    }
  }

  private func scroll(_ view: Widget, direction: Double) {
    guard let scroller = gtk_widget_get_ancestor(view.widget, gtk_scrolled_window_get_type()) else {
      return
    }
    let bar: UnsafeMutablePointer<GtkAdjustment>? = gtk_scrolled_window_get_vadjustment(
      OpaquePointer(scroller))
    gtk_adjustment_set_value(
      bar, gtk_adjustment_get_value(bar) + direction * gtk_adjustment_get_step_increment(bar))
  }

  // MARK: Destinations

  /// The session for a GDK drop, made on first sight. Nil for a local drag that has already ended.
  private func session(for drop: OpaquePointer?) -> DropSession? {
    if let drag = gdk_drop_get_drag(drop) {
      return own?.drag.opaque == drag ? own?.session.dropSession : nil
    }
    if let foreignDrag, foreignDrag.drop.opaque == drop { return foreignDrag.session }
    endForeignDrag()
    let foreign = ForeignDrag(drop: Object.retaining(drop))
    let offer = ItemProvider()
    for type in ContentTransfer.types(in: gdk_drop_get_formats(drop)) {
      offer.register(type) { [weak foreign, policy] in
        guard let foreign else { throw ItemProvider.UnavailableType(type: type) }
        return try await ContentTransfer.read(
          type, ofDrop: foreign.drop, time: foreign.time, policy: policy)
      }
    }
    foreign.session = DropSession(offer: offer)
    foreignDrag = foreign
    return foreign.session
  }

  /// Converts a point to the coordinates of a site's view. Nil while that view is hidden, so that
  /// another target inside the same widget gets the drag.
  private func locate(_ point: Point, in site: Site) -> (target: DropInteraction, point: Point)? {
    guard let target = site.target, let view = target.view as? Widget,
      gtk_widget_get_mapped(view.widget) != 0,
      let converted = site.widget?.convert(point, to: view)
    else { return nil }
    return (target, converted)
  }

  private func move(_ drop: OpaquePointer?, over site: Site, to point: Point) -> SalonOperation {
    if let layer = site.layer { stage.follow(site.widget?.convert(point, to: layer), in: layer) }
    guard let (target, location) = locate(point, in: site), let session = session(for: drop) else {
      return .refuse
    }
    hovered = site
    session.requestedOperation = salon_drop_asks_to_move(drop) != 0 ? .move : nil
    switch router.update(session, over: target, at: location) {
    case .copy: return .copy
    case .move: return .move
    case .cancel, .forbidden: return .refuse
    }
  }

  /// GTK gives no sign when another application's drag ends elsewhere, so leaving ends it.
  private func leave(_ drop: OpaquePointer?, from site: Site) {
    if let layer = site.layer, drop.flatMap(gdk_drop_get_drag) == own?.drag.opaque {
      stage.follow(nil, in: layer)
    }
    guard let drop, let target = site.target else { return }
    if hovered === site { hovered = nil }
    if foreignDrag?.drop.opaque == drop {
      endForeignDrag()
    } else if let own, gdk_drop_get_drag(drop) == own.drag.opaque,
      let session = own.session.dropSession
    {
      router.exit(session, from: target)
    }
  }

  private func perform(_ drop: OpaquePointer?, on site: Site, at point: Point, time: UInt32) {
    guard let session = session(for: drop), let (target, location) = locate(point, in: site) else {
      return salon_drop_finish(drop, 0)
    }
    // On X11 the drop event does not carry the modifier keys, so those of the last motion count.
    if salon_display_is_x11() == 0 {
      session.requestedOperation = salon_drop_asks_to_move(drop) != 0 ? .move : nil
    }
    let held = Object.retaining(drop)
    let foreign: ForeignDrag? = foreignDrag?.session === session ? foreignDrag.take() : nil
    foreign?.time = time
    router.perform(session, on: target, at: location) { accepted in
      withExtendedLifetime(foreign) { salon_drop_finish(held.opaque, accepted.gboolean) }
    }
  }

  private func endForeignDrag() {
    if let session = foreignDrag.take()?.session { router.end(session) }
  }
}
