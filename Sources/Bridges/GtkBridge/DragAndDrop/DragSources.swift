import CGtkShim
import DragDrop

/// Passes the events of GTK's drag sources to the router, and maps the input of a drag: holding
/// lifts, Escape cancels, and Space or another finger adds items.
@MainActor
final class DragSources {
  /// The context of one drag source's callbacks. It does not keep the source's widget alive.
  private final class Site {
    weak var owner: DragSources?
    weak var interaction: DragInteraction?
    weak var press: PressAndHold?
    let source: DragDropBridge.Source

    init(_ source: DragDropBridge.Source) {
      self.source = source
    }
  }

  /// The sources whose drag is under way, for the X11 input hook, which has no context argument.
  private static weak var watching: DragSources?

  /// The drag that began in this process.
  private(set) var own: (session: DragSession, drag: Object)?
  /// Gets -1 for up and 1 for down. Only X11 reports the wheel during a drag.
  var wheelDidTurn: @MainActor (Double) -> Void = { _ in }

  private let router: DragDropRouter
  private let stage: DragStage
  /// The drag that a held press would begin.
  private var held: DragSession?
  private var prepared: DragSession?

  init(router: DragDropRouter, stage: DragStage) {
    self.router = router
    self.stage = stage
  }

  func attach(_ interaction: DragInteraction, to widget: Widget, as source: DragDropBridge.Source) {
    let site = Site(source)
    site.owner = self
    site.interaction = interaction
    interaction.view = widget
    let press = PressAndHold(
      following: salon_drag_source_attach(widget.widget, Self.callbacks, Box.retain(site)))
    press.lift = { site.owner?.hold(site, at: $0, isTouch: $1) ?? false }
    press.report = { site.owner?.handle($0, at: site) }
    site.press = press
  }

  /// Follows Escape, Space and other fingers, where the compositor lets them reach the window.
  func watchInput(in window: Window) {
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
    window.takeOtherFingers(
      while: { [weak self] in self?.carried != nil },
      tapped: { [weak self, weak window] in if let window { self?.addItems(at: $0, in: window) } })
  }

  func cancelDrag() {
    guard let own else { return }
    router.end(own.session, with: .cancel)
    salon_drag_cancel(own.drag.opaque)
  }

  private var carried: DragSession? { held ?? own?.session }

  private static var callbacks: SalonDragCallbacks {
    SalonDragCallbacks(
      prepare: { box, source, x, y in
        Box<Site>.open(box, with: source) { site, source in
          site.owner?.prepare(site, of: source, at: Point(x: x, y: y))
        }
      },
      begin: { box, drag in Box<Site>.open(box, with: drag) { $0.owner?.begin($1, at: $0) } },
      end: { box, drag, cancelled in
        Box<Site>.open(box, with: drag) { $0.owner?.end($1, cancelled: cancelled != 0) }
      }, release: releaseBox)
  }

  private func hold(_ site: Site, at point: Point, isTouch: Bool) -> Bool {
    guard isTouch || site.source.risesUnderPointer, router.activeDrag == nil else { return false }
    held = site.interaction.flatMap { router.prepareDrag(from: $0, at: point) }
    if let held { stage.raise(held, texture: site.source.texture) }
    return held != nil
  }

  private func handle(_ event: PressAndHold.Event, at site: Site) {
    switch event {
    case .ended:
      if let session = held.take() { stage.lower(session) }
    case .released(let point):
      site.source.showMenu(point)
    }
  }

  private func addItems(at point: Point, in window: Window) {
    guard let session = carried, let view = session.source.view as? Widget,
      let place = window.convert(point, to: view), view.bounds.contains(place)
    else { return }
    router.addItems(to: session, at: place)
    stage.itemsDidChange(in: session)
  }

  private func prepare(_ site: Site, of source: OpaquePointer?, at point: Point)
    -> UnsafeMutablePointer<GdkContentProvider>?
  {
    guard site.press?.mayDrag == true else { return nil }
    prepared = held ?? site.interaction.flatMap { router.prepareDrag(from: $0, at: point) }
    // A file manager moves a file whenever it is offered the choice.
    let move = prepared?.allowsMoveOperation == true ? GDK_ACTION_MOVE.rawValue : 0
    gtk_drag_source_set_actions(source, GdkDragAction(rawValue: GDK_ACTION_COPY.rawValue | move))
    return prepared.flatMap { ContentTransfer.content(for: $0.makeOffer()) }
  }

  private func begin(_ drag: OpaquePointer?, at site: Site) {
    guard let session = prepared.take() else { return }
    held = nil
    own = (session, Object.retaining(drag))
    router.begin(session)
    stage.lift(session, drag: drag, from: site.source)
    salon_x11_forget_window_shapes()
    Self.watching = self
    salon_x11_watch_drag_input { input in
      MainActor.assumeIsolated { DragSources.watching?.handle(input) }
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
      wheelDidTurn(input == .wheelUp ? -1 : 1)
    }
  }
}
