import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// Draws the galleries and the tags, and renames them in place.
@MainActor
final class Sidebar {
  let root: Stack
  let newGallery: NewGalleryButton

  /// Called when a row has been chosen with the pointer.
  var didChoose: @MainActor () -> Void = {}
  /// Called when a name has been typed, and the keys should go back to the pictures.
  var didFinishTyping: @MainActor () -> Void = {} {
    didSet { newGallery.didFinish = didFinishTyping }
  }

  private let list: GalleryList
  private let details: PictureDetails
  private let menu: @MainActor () -> [[MenuItem]]
  private let textures: ThumbnailTextures
  private let flowBox: RecyclingFlowBox<GalleryRow>
  private let insertionLine: Canvas = Canvas().ignoringPointer().clipped().styled("insertion")
  private var pressed: (slot: SlotID, point: Point)?
  private var renaming: (slot: SlotID, field: TextField?)?
  /// Whether the list had the focus before the renaming began.
  private var hadFocus: Bool = false
  private var hasDrawnInsertion: Bool = false
  /// The recycled fields whose Enter key is connected already.
  private var wired: Set<ObjectIdentifier> = []

  init(
    list: GalleryList, newGallery: NewGalleryButton, details: PictureDetails,
    textures: ThumbnailTextures, bridge: DragDropBridge,
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    self.list = list
    self.newGallery = newGallery
    self.details = details
    self.menu = menu
    self.textures = textures
    flowBox = RecyclingFlowBox(collection: list.collection, name: tr("Galleries")) {
      GalleryRow(list: list)
    }
    let rows = Overlay(flowBox.scroller, [insertionLine]).expanding(vertically: true)
    root = Stack(.vertical, [rows, newGallery.root]).styled("galleries").expanding(vertically: true)
    insertionLine.draw = { [weak self] in self?.drawInsertion(with: $0, in: $1) }
    flowBox.configure = { [weak self] in self?.configure($0) }
    flowBox.cursor = { list.cursor }
    let source = DragDropBridge.Source(
      texture: { [weak self] item in
        self?.cover(of: list.gallery(in: item.sourceID)).flatMap { textures.texture(of: $0) }
      }, showMenu: { [weak self] in self?.showMenu(forRowAt: $0) })
    bridge.attach(list.collection.dragInteraction, to: flowBox.viewport, as: source)
    bridge.attach(list.collection.dropInteraction, to: flowBox.viewport)
    watchInput()
  }

  isolated deinit {
    textures.want([], for: self)
  }

  func rename(_ gallery: GalleryID) {
    list.expose(gallery)
    rename(row: gallery.slot)
  }

  func renameSelectedRow() {
    if let slot = list.selected { rename(row: slot) }
  }

  private func rename(row slot: SlotID) {
    guard list[slot]?.canBeRenamed == true else { return }
    finishRenaming(saving: true)
    list.select(slot)
    renaming = (slot, nil)
    hadFocus = flowBox.viewport.hasFocusWithin
    flowBox.isEditing = true
    flowBox.setNeedsRefresh()
    // The field must have the keys before the next one comes, which may be before the next frame.
    flowBox.refresh()
  }

  private func watchInput() {
    let viewport: Widget = flowBox.viewport
    viewport.onPress { [weak self] in self?.handle($0) }
    viewport.onDoubleClick { [weak self] point in
      if let self, renaming == nil, let slot = slot(at: point) { rename(row: slot) }
    }
    viewport.onSecondaryClick { [weak self] in self?.showMenu(forRowAt: $0) }
    viewport.onFocusLeave { [weak self] in
      self?.list.collection.cancelKeyboardDrag()
      if self?.renaming?.field != nil { self?.finishRenaming(saving: true) }
    }
    viewport.onKey { [weak self] key in
      guard let self, !key.held.alt else { return false }
      guard renaming == nil else {
        if key.name == "Escape" { finishTyping(saving: false) }
        return key.name == "Escape"
      }
      if key.name == "F2" {
        rename(row: list.cursor)
        return true
      }
      if key.opensMenu {
        showMenu(at: (list.collection.frameInView(of: list.cursor) ?? .zero).center)
      }
      return GridKey(name: key.name).map(list.handle) ?? key.opensMenu
    }
  }

  private func showMenu(forRowAt point: Point) {
    guard let slot = slot(at: point), list[slot]?.canBeRenamed == true else { return }
    list.select(slot)
    showMenu(at: point)
  }

  private func showMenu(at point: Point) {
    let sections = menu()
    if !sections.isEmpty { root.showMenu(sections, at: point) }
  }

  /// A row is chosen at the release, so that it can be dragged without being opened.
  private func handle(_ event: PressEvent) {
    switch event {
    case .began(let point, _, _): pressed = slot(at: point).map { ($0, point) }
    case .moved(let point, _):
      if let start = pressed?.point, point.distance(to: start) > GridPointer.longestTap {
        pressed = nil
      }
    case .cancelled: pressed = nil
    case .ended:
      guard let slot = pressed.take()?.slot, slot != renaming?.slot, list[slot] != .tagsHeading
      else { return }
      finishRenaming(saving: true)
      list.select(slot)
      didChoose()
    }
  }

  private func slot(at point: Point) -> SlotID? { list.collection.cell(at: point)?.slot?.id }

  private func cover(of gallery: Gallery?) -> AdjustedImage? {
    gallery.flatMap(list.galleries.cover).flatMap { details[$0]?.image }
  }

  private func configure(_ rows: [(view: GalleryRow, model: CollectionCell)]) {
    let galleries: [Gallery?] = rows.map { list.gallery(in: $0.model.slot?.id) }
    details.prefetch(galleries.compactMap { $0.flatMap(list.galleries.cover) })
    let need: (AdjustedImage) -> ThumbnailNeed = { [scale = root.scale] in
      ThumbnailNeed($0, side: GalleryList.coverSide, scale: scale)
    }
    textures.want(galleries.compactMap(cover).map(need), for: self)
    for ((row, model), gallery) in zip(rows, galleries) {
      let image: AdjustedImage? = cover(of: gallery)
      let isRenaming: Bool = renaming != nil && model.slot?.id == renaming?.slot
      row.show(
        model, cover: image.flatMap { textures.texture(for: need($0)) }, facts: image?.facts,
        isRenaming: isRenaming)
      if isRenaming, renaming?.field == nil {
        beginEditing(in: row.field, name: list[model.slot?.id]?.title ?? "")
      }
    }
    if list.insertion != nil || hasDrawnInsertion { insertionLine.redraw() }
  }

  /// The line is set in as far as the gallery would be.
  private func drawInsertion(with painter: Painter, in bounds: Rect) {
    hasDrawnInsertion = list.insertion != nil
    guard let insertion = list.insertion else { return }
    let inset: Double = 12 + GalleryList.indent(atDepth: insertion.depth)
    let y: Double = insertion.y - list.collection.scrollOffset
    let line = Rect(
      x: Application.isMirrored ? 10 : inset, y: y - 1.5, width: bounds.width - inset - 10,
      height: 3)
    painter.fill(line, radius: 2, painter.foreground)
    let start = Point(x: Application.isMirrored ? line.maxX : line.x, y: y)
    painter.fill(Rect(center: start, width: 9, height: 9), radius: 5, painter.foreground)
  }

  private func beginEditing(in field: TextField, name: String) {
    if wired.insert(ObjectIdentifier(field)).inserted {
      field.onEnter { [weak self] in self?.finishTyping(saving: true) }
    }
    field.text = name
    field.beginEditing()
    renaming?.field = field
  }

  private func finishTyping(saving: Bool) {
    finishRenaming(saving: saving)
    if hadFocus { flowBox.grabFocus() } else { didFinishTyping() }
  }

  private func finishRenaming(saving: Bool) {
    guard let (slot, field) = renaming.take() else { return }
    flowBox.isEditing = false
    flowBox.setNeedsRefresh()
    if saving, let name = field?.text { list.rename(slot, to: name) }
  }
}
