import CGtkShim
import DragDrop

/// Passes the events of GTK's drop targets to the router, and keeps GDK's drops beside the sessions
/// that they stand for. Shift asks for a move.
@MainActor
final class DropTargets {
  /// The context of one drop target's callbacks. It does not keep the target's widget alive.
  private final class Site {
    weak var owner: DropTargets?
    weak var widget: Widget?
    weak var target: DropInteraction?
    /// Set for a whole window, which takes no drop but follows the pointer.
    var layer: Canvas?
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

  private let router: DragDropRouter
  private let stage: DragStage
  private let sources: DragSources
  private let policy: TransferPolicy
  private var foreignDrag: ForeignDrag?
  private weak var hovered: Site?

  private var own: (session: DragSession, drag: Object)? { sources.own }

  init(router: DragDropRouter, stage: DragStage, sources: DragSources, policy: TransferPolicy) {
    self.router = router
    self.stage = stage
    self.sources = sources
    self.policy = policy
  }

  func attach(_ target: DropInteraction, to widget: Widget) {
    makeSite(on: widget).target = target
  }

  /// A drop target follows the pointer, because GTK 4.8's drop motion controller sends no leave when
  /// the pointer goes out of the window.
  func followPointer(in window: Window, for layer: Canvas) {
    makeSite(on: window).layer = layer
  }

  func scrollHoveredView(direction: Double) {
    guard let view = hovered?.target?.view as? Widget,
      let scroller = gtk_widget_get_ancestor(view.widget, gtk_scrolled_window_get_type())
    else { return }
    let bar: UnsafeMutablePointer<GtkAdjustment>? = gtk_scrolled_window_get_vadjustment(
      OpaquePointer(scroller))
    gtk_adjustment_set_value(
      bar, gtk_adjustment_get_value(bar) + direction * gtk_adjustment_get_step_increment(bar))
  }

  private func makeSite(on widget: Widget) -> Site {
    let site = Site()
    site.owner = self
    site.widget = widget
    salon_drop_target_attach(widget.widget, Self.callbacks, Box.retain(site))
    return site
  }

  private static var callbacks: SalonDropCallbacks {
    SalonDropCallbacks(
      motion: { box, drop, x, y in
        Box<Site>.open(box, with: drop) {
          $0.owner?.move($1, over: $0, to: Point(x: x, y: y)) ?? .refuse
        }
      },
      leave: { box, drop in Box<Site>.open(box, with: drop) { $0.owner?.leave($1, from: $0) } },
      perform: { box, drop, x, y, time in
        Box<Site>.open(box, with: drop) { site, drop in
          guard let owner = site.owner else { return salon_drop_finish(drop, 0) }
          owner.perform(drop, on: site, at: Point(x: x, y: y), time: time)
        }
      }, release: releaseBox)
  }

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
