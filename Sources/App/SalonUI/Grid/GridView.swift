import DragDrop
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Localization

/// Draws a `Grid`, and passes the pointer and the keys to it.
@MainActor
final class GridView {
  let root: Stack
  var menu: @MainActor () -> [[MenuItem]] = { [] }

  private let grid: Grid
  private let textures: ThumbnailTextures
  private let flowBox: RecyclingFlowBox<PictureCell>
  private let band: Canvas = Canvas().ignoringPointer().clipped()
  private let bandTicker: FrameTicker
  private var emptyPage: EmptyPage?
  private let layers: Overlay
  private var pointer: Point?
  private var scrolling: (offset: Double, direction: Double) = (0, 0)

  var viewport: Widget { flowBox.viewport }

  init(grid: Grid, textures: ThumbnailTextures, bridge: DragDropBridge) {
    self.grid = grid
    self.textures = textures
    flowBox = RecyclingFlowBox(collection: grid.collection, name: tr("Pictures")) {
      PictureCell(grid: grid)
    }
    bandTicker = FrameTicker(band)
    layers = Overlay(flowBox.scroller, [band]).expanding(vertically: true)
    root = Stack(.vertical, [layers])

    flowBox.configure = { [weak self] in self?.configure($0) }
    flowBox.cursor = { grid.collection.carriedCell?.slot?.id ?? grid.selection.cursor?.slot }
    flowBox.focusWillEnter = grid.placeCursor
    band.draw = { [weak self] painter, _ in self?.drawBand(with: painter) }
    bandTicker.step = grid.advanceRubberBand
    bridge.attach(grid.collection.dragInteraction, to: viewport) { item in
      (item.localObject as? PictureID).flatMap { grid.session.details[$0]?.original }.flatMap {
        textures.texture(of: $0)
      }
    }
    for signal in [
      grid.didChange, grid.session.details.didChange, textures.didChange,
      grid.session.imports.progressDidChange,
    ] {
      signal.observe(self) { $0.flowBox.setNeedsRefresh() }
    }
    watchPointer()
    watchKeys()
  }

  isolated deinit {
    textures.want([], for: self)
  }

  func grabFocus() {
    flowBox.grabFocus()
  }

  /// Keeps the picture under the pointer where it is.
  func zoom(by factor: Double, around pivot: Point? = nil) {
    flowBox.skipNextGlide()
    grid.zoom(by: factor, around: pivot ?? pointer)
  }

  // MARK: Input

  private func watchPointer() {
    viewport.onHover { [weak self] in self?.pointer = $0 }
    viewport.onPress { [weak self] in self?.handle($0) }
    viewport.onDoubleClick { [weak grid] in if let id = grid?.picture(at: $0) { grid?.open(id) } }
    viewport.onPinch { [weak self] in self?.zoom(by: $0, around: $1) }
    viewport.onWheel { [weak self] clicks, held in
      if held.control { self?.zoom(by: pow(1.1, -clicks)) }
      return held.control
    }
    viewport.onSecondaryClick { [weak self] point in
      self?.grid.prepareMenu(at: point)
      self?.showMenu(at: point)
    }
  }

  private func handle(_ event: PressEvent) {
    switch event {
    case .began(let point, let held):
      grid.press(at: point, modifiers: Modifiers(held))
      grabFocus()
    case .moved(let point):
      grid.movePress(to: point)
      bandTicker.start()
    case .ended: grid.release()
    case .cancelled: grid.cancelPress()
    }
  }

  private func watchKeys() {
    viewport.onFocusLeave { [weak grid] in grid?.collection.cancelKeyboardDrag() }
    viewport.onKey { [weak self] key in
      guard let self, !key.held.alt else { return false }
      if key.opensMenu {
        let cursor: Rect? = grid.selection.cursor.flatMap {
          grid.collection.frameInView(of: $0.slot)
        }
        showMenu(at: (cursor ?? viewport.bounds).center)
        return true
      }
      return GridKey(name: key.name).map { grid.handle($0, modifiers: Modifiers(key.held)) }
        ?? false
    }
  }

  private func showMenu(at point: Point) {
    grabFocus()
    root.showMenu(menu(), at: point)
  }

  // MARK: Drawing

  private func configure(_ cells: [(view: PictureCell, model: CollectionCell)]) {
    grid.willDisplay(cells.map(\.model))
    let middle: Double = grid.collection.scrollOffset + grid.collection.height / 2
    let needs: [ThumbnailTextures.Need] =
      cells
      .sorted { abs($0.model.frame.center.y - middle) < abs($1.model.frame.center.y - middle) }
      .compactMap { configure($0.view, as: $0.model) }
    textures.want(
      needs, next: lookAhead(), for: self,
      areChanging: grid.collection.hasActiveDrop || grid.session.imports.isBusy)
    band.redraw()
    showEmptyPage(cells.isEmpty)
  }

  /// The thumbnails of the next screenful in the direction of scrolling, the nearest first.
  private func lookAhead() -> [ThumbnailTextures.Need] {
    let (offset, height): (Double, Double) = (grid.collection.scrollOffset, grid.collection.height)
    if offset != scrolling.offset { scrolling = (offset, offset > scrolling.offset ? 1 : -1) }
    guard scrolling.direction != 0 else { return [] }
    let top: Double = offset + scrolling.direction * height
    let cells: [CollectionCell] = grid.collection.cells(in: top...top + height)
    grid.session.details.prefetch(cells.compactMap(\.slot?.id.picture))
    return (scrolling.direction > 0 ? cells : cells.reversed()).compactMap(need)
  }

  private func need(of model: CollectionCell) -> ThumbnailTextures.Need? {
    guard let slot = model.slot, !slot.isPlaceholder,
      let original = slot.id.picture.flatMap({ grid.session.details[$0]?.original })
    else { return nil }
    return ThumbnailTextures.Need(
      original, in: grid.pictureFrame(original.facts, in: model.frame), scale: viewport.scale)
  }

  /// Returns the thumbnail that the cell needs.
  private func configure(_ cell: PictureCell, as model: CollectionCell) -> ThumbnailTextures.Need? {
    let id: PictureID? = model.slot?.id.picture
    let picture: Picture? = id.flatMap { grid.session.details[$0] }
    let need: ThumbnailTextures.Need? = need(of: model)
    let original: Original? = need?.original

    var look = PictureCell.Look(
      facts: original?.facts, dragState: model.dragState)
    look.color = id.flatMap(grid.contents.averageColor)
    look.texture = need.flatMap(textures.texture(for:))
    look.hasCaption = grid.captionHeight > 0
    look.isSelected = id.map(grid.selection.ids.contains) ?? false
    if let drag = grid.collection.keyboardDrag {
      if model.dragState == .gap {
        look.carriedCount = drag.items.count
      } else {
        look.isDimmed = true
      }
    }

    var status: CellStatus.State? = model.slot == nil ? .arriving : nil
    if model.slot?.isPlaceholder == true, id != nil, let cause = grid.session.imports.pauseCause {
      status = .failed(reason: cause)
    } else if let slot = model.slot, slot.isPlaceholder {
      status = .loading(
        title: picture?.title ?? "", progress: grid.contents.slots.placeholder(slot.id)?.progress)
    } else if picture?.state == .failed {
      status = .failed(reason: picture?.error ?? "")
    } else if let original, grid.session.details.isMissing(original) {
      (status, look.color, look.isFaint) = (
        .unreadable(reason: tr("The original is missing")), nil, true
      )
    } else if look.texture == nil, let reason = original.flatMap(textures.failure) {
      (status, look.color) = (.unreadable(reason: reason), nil)
    }
    let name: String = picture?.title ?? (model.slot == nil ? tr("Drop here") : tr("Loading"))
    // A spinner costs time in every frame, even out of view.
    let top: Double = grid.collection.scrollOffset
    let isInView: Bool = model.frame.maxY > top && model.frame.y < top + grid.collection.height
    cell.show(
      model.slot?.id, name: name, look: look, status: status, isInView: isInView, size: model.frame)
    cell.child.setAccessibleState(
      isSelected: look.isSelected, position: model.index.value + 1, count: grid.collection.cellCount
    )
    return need
  }

  private func drawBand(with painter: Painter) {
    guard let whole = grid.rubberBand?.offset(y: -grid.collection.scrollOffset) else { return }
    // Only what is in view, because a long band is larger than a renderer can draw.
    let (top, bottom): (Double, Double) = (
      max(whole.y, -8), min(whole.maxY, grid.collection.height + 8)
    )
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
    emptyPage?.show(isShown ? grid : nil)
  }
}
