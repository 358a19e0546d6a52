import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// Draws the list of galleries, and renames them in place.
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
  private var pressed: (slot: SlotID, point: Point)?
  private var renaming: (gallery: GalleryID, field: TextField?)?
  /// Whether the list had the focus before the renaming began.
  private var hadFocus: Bool = false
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
    flowBox = RecyclingFlowBox(collection: list.collection, name: tr("Galleries")) { GalleryRow() }
    root = Stack(.vertical, [flowBox.scroller.expanding(vertically: true), newGallery.root]).styled(
      "galleries", "background"
    ).sized(width: 220)
      .expanding(horizontally: false)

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
    finishRenaming(saving: true)
    list.select(gallery.slot)
    renaming = (gallery, nil)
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
      if let self, renaming == nil, let gallery = list.gallery(in: slot(at: point)) {
        rename(gallery.id)
      }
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
      if key.opensMenu {
        root.showMenu(
          menu(), at: (list.collection.frameInView(of: list.cursor) ?? .zero).center)
      }
      return GridKey(name: key.name).map(list.handle) ?? key.opensMenu
    }
  }

  private func showMenu(forRowAt point: Point) {
    guard let slot = slot(at: point) else { return }
    list.select(slot)
    root.showMenu(menu(), at: point)
  }

  /// A row is chosen at the release, so that it can be dragged without being opened.
  private func handle(_ event: PressEvent) {
    switch event {
    case .began(let point, _, _): pressed = slot(at: point).map { ($0, point) }
    case .moved(let point):
      if let start = pressed?.point, point.distance(to: start) > GridPointer.longestTap {
        pressed = nil
      }
    case .cancelled: pressed = nil
    case .ended:
      guard let slot = pressed.take()?.slot, slot != renaming?.gallery.slot else { return }
      finishRenaming(saving: true)
      list.select(slot)
      didChoose()
    }
  }

  private func slot(at point: Point) -> SlotID? { list.collection.cell(at: point)?.slot?.id }

  private func cover(of gallery: Gallery?) -> Original? {
    gallery?.cover.flatMap { details[$0]?.original }
  }

  private func configure(_ rows: [(view: GalleryRow, model: CollectionCell)]) {
    let galleries: [Gallery?] = rows.map { list.gallery(in: $0.model.slot?.id) }
    details.prefetch(galleries.compactMap { $0?.cover })
    let need: (Original) -> ThumbnailTextures.Need = { [scale = root.scale] in
      ThumbnailTextures.Need($0, side: GalleryRow.coverSide, scale: scale)
    }
    textures.want(galleries.compactMap(cover).map(need), for: self)
    for ((row, model), gallery) in zip(rows, galleries) {
      let original: Original? = cover(of: gallery)
      let isSelected: Bool = gallery != nil && model.slot?.id == list.selected
      let isRenaming: Bool = gallery != nil && gallery?.id == renaming?.gallery
      row.show(
        gallery, as: model, cover: original.flatMap { textures.texture(for: need($0)) },
        facts: original?.facts,
        isSelected: isSelected, isRenaming: isRenaming)
      row.child.setAccessibleState(
        isSelected: isSelected, position: model.index.value + 1, count: list.collection.cellCount)
      if isRenaming, renaming?.field == nil {
        beginEditing(in: row.field, name: gallery?.displayName ?? "")
      }
    }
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
    guard let (gallery, field) = renaming.take() else { return }
    flowBox.isEditing = false
    flowBox.setNeedsRefresh()
    if saving, let name = field?.text { list.rename(gallery, to: name) }
  }
}
