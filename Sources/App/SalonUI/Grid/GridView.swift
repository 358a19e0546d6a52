import DragDrop
import GalleryFeatures
import Glibc
import GtkBridge
import Localization
import Scheduling

/// Draws the grid, and passes the pointer and the keys to its model.
@MainActor
final class GridView {
  let root: Stack

  private let cells: GridCells
  private let gridViewport: GridViewport
  private let pointer: GridPointer
  private let keyboard: GridKeyboard
  private let textures: ThumbnailTextures
  private let menu: @MainActor () -> [[MenuItem]]
  private let flowBox: RecyclingFlowBox<PictureCell>
  private let band: Canvas = Canvas().ignoringPointer().clipped()
  private let bandTicker: FrameTicker
  private let layers: Overlay
  private var emptyPage: EmptyPage?
  private var bandReaction: Reaction?
  private let hoverPlayer: HoverPlayer
  private let binder: CellBinder
  private var shownCells: [(view: PictureCell, model: CollectionCell)] = []
  private var hoverPoint: Point? { didSet { playHoveredCell() } }
  private var lastOffset: Double = 0
  /// 1 after scrolling down, -1 after scrolling up, and 0 before any scrolling.
  private var scrollDirection: Double = 0

  var viewport: Widget { flowBox.viewport }
  private var collection: CollectionView { gridViewport.collection }

  init(
    cells: GridCells, viewport gridViewport: GridViewport, pointer: GridPointer,
    keyboard: GridKeyboard,
    actions: CellActions, textures: ThumbnailTextures, frames: ViewerTextures,
    bridge: DragDropBridge,
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    self.cells = cells
    self.gridViewport = gridViewport
    self.pointer = pointer
    self.keyboard = keyboard
    self.textures = textures
    self.menu = menu
    flowBox = RecyclingFlowBox(collection: gridViewport.collection, name: tr("Pictures")) {
      PictureCell(actions: actions)
    }
    binder = CellBinder(
      cells: cells, collection: gridViewport.collection, textures: textures, view: flowBox.viewport,
      previews: EarlyPreviews(imports: cells.imports))
    bandTicker = FrameTicker(band)
    hoverPlayer = HoverPlayer(frames: frames, widget: flowBox.viewport)
    layers = Overlay(flowBox.scroller, [band]).expanding(vertically: true)
    root = Stack(.vertical, [layers])

    flowBox.configure = { [weak self] in self?.configure($0) }
    flowBox.cursor = { cells.focusedSlot }
    flowBox.focusWillEnter = keyboard.placeCursor
    band.draw = { [weak self] painter, _ in self?.drawBand(with: painter) }
    bandTicker.step = pointer.advanceRubberBand
    bandReaction = .updatingWidgets { [band] in
      _ = pointer.rubberBand
      band.redraw()
    }
    let source = DragDropBridge.Source(
      texture: binder.texture,
      showMenu: { [weak self] in self?.showMenu(forPictureAt: $0) })
    bridge.attach(collection.dragInteraction, to: viewport, as: source)
    watchPointer()
    watchKeys()
  }

  isolated deinit {
    textures.want([], for: self)
  }

  func grabFocus() {
    flowBox.grabFocus()
  }

  func showMenuAtCursor(_ sections: [[MenuItem]]) {
    let cursor = cells.focusedSlot.flatMap(collection.frameInView(of:))
    grabFocus()
    root.showMenu(sections, at: (cursor ?? viewport.bounds).center)
  }

  /// Keeps the picture under the pointer where it is.
  func zoom(by factor: Double, around pivot: Point? = nil) {
    flowBox.skipNextGlide()
    gridViewport.zoom(by: factor, around: pivot ?? hoverPoint)
  }

  // MARK: Input

  private func watchPointer() {
    viewport.onHover { [weak self] in self?.hoverPoint = $0 }
    viewport.onPress { [weak self] in self?.handle($0) }
    viewport.onDoubleClick { [weak self] in self?.pointer.doubleClick(at: $0) }
    viewport.onPinch { [weak self] in self?.zoom(by: $0, around: $1) }
    viewport.onWheel { [weak self] clicks, held in
      if held.control { self?.zoom(by: pow(1.1, -clicks)) }
      return held.control
    }
    viewport.onSecondaryClick { [weak self] in self?.showMenu(forPictureAt: $0) }
  }

  private func handle(_ event: PressEvent) {
    switch event {
    case .began(let point, let held, let isTouch):
      if isTouch {
        pointer.touch(at: point)
      } else {
        pointer.press(at: point, modifiers: Modifiers(held))
      }
      grabFocus()
    case .moved(let point, _):
      pointer.movePress(to: point)
      bandTicker.start()
    case .ended: pointer.release()
    case .cancelled: pointer.cancelPress()
    }
  }

  private func watchKeys() {
    viewport.onFocusLeave { [weak self] in self?.collection.cancelKeyboardDrag() }
    viewport.onKey { [weak self] key in
      guard let self, !key.held.alt else { return false }
      if key.opensMenu {
        showMenuAtCursor(menu())
        return true
      }
      guard let gridKey = GridKey(name: key.name) else { return false }
      return keyboard.handle(gridKey, modifiers: Modifiers(key.held))
    }
  }

  private func showMenu(forPictureAt point: Point) {
    pointer.prepareMenu(at: point)

    grabFocus()
    root.showMenu(menu(), at: point)
  }

  // MARK: Drawing

  private func configure(_ shown: [(view: PictureCell, model: CollectionCell)]) {
    let needs = binder.configure(shown)
    textures.want(needs, next: lookAhead(), for: self, areChanging: cells.areSizesChanging)
    if pointer.rubberBand != nil { band.redraw() }
    showEmptyPage(shown.isEmpty)
    shownCells = shown
    playHoveredCell()
  }

  /// Nothing plays during a drag, or where the user has turned animations off.
  private func playHoveredCell() {
    let point = hoverPoint.map(collection.contentPoint)
    let mayPlay = viewport.animates && !collection.hasActiveDrop
    let hovered = point.flatMap { point in
      shownCells.first { mayPlay && $0.model.frame.contains(point) }
    }
    hoverPlayer.hover(over: hovered?.view, showing: hovered.flatMap { binder.need(of: $0.model) })
  }

  /// The thumbnails of the next screenful in the direction of scrolling, the nearest first.
  private func lookAhead() -> [ThumbnailNeed] {
    let offset = collection.scrollOffset
    if offset != lastOffset { scrollDirection = offset > lastOffset ? 1 : -1 }
    lastOffset = offset
    guard scrollDirection != 0 else { return [] }
    let top = offset + scrollDirection * collection.height
    let ahead = collection.cells(in: top...top + collection.height)
    cells.prefetch(ahead)
    return (scrollDirection > 0 ? ahead : ahead.reversed()).compactMap(binder.need)
  }

  private func drawBand(with painter: Painter) {
    guard let whole = pointer.rubberBand?.offset(y: -collection.scrollOffset) else { return }
    // Only the part in view is drawn, because a long band is larger than a renderer can draw.
    let top = max(whole.y, -8)
    let bottom = min(whole.maxY, collection.height + 8)
    let rect = Rect(x: whole.x, y: top, width: whole.width, height: max(bottom - top, 0))
    painter.fill(rect, painter.foreground.faded(to: 0.2))
    painter.outline(rect, radius: 0, width: 1, painter.foreground)
  }

  private func showEmptyPage(_ isShown: Bool) {
    if isShown, emptyPage == nil {
      let page = EmptyPage()
      for layer in page.layers { layers.add(layer: layer) }
      emptyPage = page
    }
    emptyPage?.show(isShown ? cells.emptiness : nil)
  }
}
