import CGtkShim
import DragDrop
import Scheduling

/// What the shim's viewport calls.
private final class ViewportHooks {
  var resize: @MainActor (Double, Double) -> Void = { _, _ in }
  var place: @MainActor () -> Void = {}
  var focus: @MainActor () -> Bool = { false }
}

/// Shows a `CollectionView` in a `GtkFlowBox` that has children only for the cells on screen.
/// Each cell glides from where it is drawn to where the collection says it is.
@MainActor
package final class RecyclingFlowBox<Cell: FlowCell> {
  private struct Placement {
    let cell: Cell
    var from: Rect
    var to: Rect
    var glide: Easing = .finished
    var fadeIn: Easing = .finished

    func frame(at time: Double) -> Rect { from.interpolated(to: to, by: glide.progress(at: time)) }

    /// A cell that wraps to another row crosses the others, and fades on the way to leave them clear.
    func opacity(at time: Double) -> Double {
      let progress: Double = glide.progress(at: time)
      let wraps: Bool = abs(to.y - from.y) > to.height / 2 && abs(to.x - from.x) > to.width
      return fadeIn.progress(at: time) * (wraps ? 1 - 3.2 * progress * (1 - progress) : 1)
    }
  }

  /// The collection as it was when the cells were last bound.
  private struct Drawn {
    var list: SlotList?
    var offset: Double = 0
    var shift: Double = 0
  }

  private static var glideSeconds: Double { 0.25 }
  /// Cells this far out of view are kept, so that they glide in and out rather than pop.
  private static var margin: Double { 260 }

  /// The widget that shows the cells. Its coordinates are the collection's.
  package let viewport: Widget
  package let scroller: ScrolledWindow
  /// Brings the cells up to date. It runs before the next frame whenever the collection has changed, or
  /// any observable state that it or `cursor` has read.
  package var configure: @MainActor ([(view: Cell, model: CollectionCell)]) -> Void = { _ in }
  /// The slot whose cell has the keyboard focus when the flow box has it. It is never recycled.
  package var cursor: @MainActor () -> SlotID? = { nil }
  /// Whether a text field in a cell is being edited, and so keeps the focus.
  package var isEditing: Bool = false
  package var focusWillEnter: @MainActor () -> Void = {}
  /// Runs before the cells in view are found, and so may scroll. What it reads is tracked like `configure`.
  package var willBind: @MainActor () -> Void = {}

  private let collection: CollectionView
  private let makeCell: @MainActor () -> Cell
  private let flowBox: Widget
  private let adjustment: Object
  private let ticker: FrameTicker
  /// The cells on screen, by slot. The key is nil for a gap without a slot.
  private var placements: [SlotID?: Placement] = [:]
  private var reusable: [Cell] = []
  private var drawn: Drawn = Drawn()
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.setNeedsRefresh() }
  private var isStale: Bool = true
  private var isRefreshing: Bool = false
  private var skipsNextGlide: Bool = false

  package init(collection: CollectionView, name: String, makeCell: @escaping @MainActor () -> Cell)
  {
    self.collection = collection
    self.makeCell = makeCell
    let hooks = ViewportHooks()
    let callbacks = SalonViewportCallbacks(
      resize: { box, width, height in
        Box<ViewportHooks>.open(box) { hooks in hooks.resize(Double(width), Double(height)) }
      },
      place: { box in Box<ViewportHooks>.open(box) { hooks in hooks.place() } },
      focus: { box in Box<ViewportHooks>.open(box) { hooks in hooks.focus().gboolean } },
      release: releaseBox)
    viewport = Widget(taking: salon_viewport_new(callbacks, Box.retain(hooks))).named(name)
    flowBox = Widget(
      taking: g_object_ref(UnsafeMutableRawPointer(salon_viewport_get_flow_box(viewport.widget)))
    ).named(name)
    scroller = ScrolledWindow(viewport)
    adjustment = Object.retaining(
      OpaquePointer(gtk_scrolled_window_get_vadjustment(scroller.opaque)))
    ticker = FrameTicker(viewport)

    hooks.resize = { [weak self] in self?.resize(width: $0, height: $1) }
    hooks.place = { [weak self] in self?.place() }
    hooks.focus = { [weak self] in
      self?.focusWillEnter()
      self?.grabFocus()
      return true
    }
    ticker.step = { [weak self] in self?.step(by: $0) ?? false }
    adjustment.on("value-changed") { [weak self] _ in self?.followScrollbar() }
    viewport.onScaleChange { [weak self] in self?.setNeedsRefresh() }
    collection.needsDisplay = { [weak self] in self?.setNeedsRefresh() }
  }

  package func setNeedsRefresh() {
    isStale = true
    ticker.start()
  }

  /// The next change moves the cells at once, as a change of their size should.
  package func skipNextGlide() {
    skipsNextGlide = true
  }

  package func grabFocus() {
    refresh()
    focusCursor()
  }

  private func focusCursor() {
    (cursor().flatMap { placements[$0]?.cell.child } ?? viewport).grabFocus()
  }

  private func step(by seconds: Double) -> Bool {
    collection.advanceAutoScroll(by: seconds)
    if isStale { updateCells() }
    // Cells are placed directly: asking for a layout costs GTK a dozen round trips to an X server.
    place()
    let now: Double = ticker.now
    var isAnimating = false
    for placement in placements.values {
      placement.cell.child.opacity = placement.opacity(at: now)
      if placement.glide.progress(at: now) < 1 || placement.fadeIn.progress(at: now) < 1 {
        isAnimating = true
      }
    }
    return isAnimating || collection.isAutoScrolling
  }

  private func resize(width: Double, height: Double) {
    guard width != collection.width || height != collection.height else { return }
    if width != collection.width { skipsNextGlide = true }
    collection.resize(width: width, height: height)
    // Widgets that change while GTK allocates them are left without a size, and are not drawn.
    ticker.afterLayout { [weak self] in self?.refresh() }
  }

  private func followScrollbar() {
    guard !isRefreshing else { return }
    collection.scrollOffset = gtk_adjustment_get_value(adjustment.cast())
    refresh()
  }

  private func place() {
    let now: Double = ticker.now
    for placement in placements.values {
      let frame: Rect = placement.frame(at: now)
      // The cursor's cell can be millions of points away, which is more than a float holds.
      let y: Double = min(max(frame.y - drawn.offset.rounded(), -20_000), 20_000)
      salon_widget_place(
        placement.cell.child.widget, Int32(frame.x.rounded()), Int32(y.rounded()),
        Int32(frame.width.rounded()),
        Int32(frame.height.rounded()))
    }
  }

  /// Brings the cells up to date now, without waiting for the next frame.
  package func refresh() {
    updateCells()
    gtk_widget_queue_allocate(flowBox.widget)
  }

  private func updateCells() {
    guard !isRefreshing, collection.width > 0 else { return }
    isRefreshing = true
    defer { isRefreshing = false }
    tracker.track(bindAndConfigureCells)
    syncScrollbar()
  }

  private func bindAndConfigureCells() {
    willBind()
    var models: [CollectionCell] = collection.visibleCells(margin: Self.margin)
    if let id = cursor(), !models.contains(where: { $0.slot?.id == id }),
      let model = collection.cell(for: id)
    {
      models.append(model)
    }
    isStale = false
    let hadFocus: Bool = viewport.hasFocusWithin
    bind(models)
    configure(models.compactMap { model in placements[model.slot?.id].map { ($0.cell, model) } })
    if hadFocus, !isEditing { focusCursor() }
    for cell in reusable { cell.child.isVisible = false }
  }

  private func bind(_ models: [CollectionCell]) {
    let now: Double = ticker.now
    let offset: Double = collection.scrollOffset
    let shift: Double = collection.anchoringShift - drawn.shift
    let scrolled: Double = abs(offset - drawn.offset - shift)
    // In a fast scroll, cells that are still on their way would leave holes.
    let glides: Bool =
      !skipsNextGlide && drawn.list === collection.slots && viewport.animates && scrolled < 40
    let fadesIn: Bool = glides && scrolled < 1 && !placements.isEmpty
    var old: [SlotID?: Placement] = placements
    placements = [:]
    for model in models { placements[model.slot?.id] = old.removeValue(forKey: model.slot?.id) }
    reusable += old.values.map(\.cell)

    for model in models {
      var placement: Placement =
        placements[model.slot?.id]
        ?? Placement(cell: takeCell(), from: model.frame, to: model.frame)
      if placements[model.slot?.id] == nil {
        // A placeholder takes over from the gap, or from another, and must not blink.
        if fadesIn, model.slot?.isPlaceholder != true {
          placement.fadeIn = Easing(start: now, duration: Self.glideSeconds)
        }
        placement.cell.child.opacity = placement.opacity(at: now)
      } else {
        placement.from = placement.from.offset(y: shift)
        placement.to = placement.to.offset(y: shift)
      }
      if placement.to != model.frame {
        placement.from = placement.frame(at: now)
        placement.to = model.frame
        placement.glide = glides ? Easing(start: now, duration: Self.glideSeconds) : .finished
      }
      placements[model.slot?.id] = placement
    }
    drawn = Drawn(list: collection.slots, offset: offset, shift: collection.anchoringShift)
    skipsNextGlide = false
    if placements.values.contains(where: {
      min($0.glide.progress(at: now), $0.fadeIn.progress(at: now)) < 1
    }) {
      ticker.start()
    }
  }

  private func takeCell() -> Cell {
    guard let cell = reusable.popLast() else {
      let cell: Cell = makeCell()
      gtk_flow_box_append(flowBox.opaque, cell.child.widget)
      return cell
    }
    cell.child.isVisible = true
    return cell
  }

  /// The scrollbar is set only when it is out of step, because that stops its own animation.
  private func syncScrollbar() {
    let bar: UnsafeMutablePointer<GtkAdjustment> = adjustment.cast()
    let offset = collection.scrollOffset
    let page = collection.height
    let upper: Double = max(collection.contentHeight, page)
    guard
      gtk_adjustment_get_value(bar) != offset || gtk_adjustment_get_upper(bar) != upper
        || gtk_adjustment_get_page_size(bar) != page
    else { return }
    gtk_adjustment_configure(bar, offset, 0, upper, page / 10, page * 0.9, page)
  }
}
