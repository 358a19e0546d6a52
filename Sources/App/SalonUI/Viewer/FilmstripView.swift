import DragDrop
import GalleryFeatures
import GtkBridge
import Localization

/// Draws the viewer's filmstrip, and passes the pointer to it. The keys stay with the viewer.
@MainActor
final class FilmstripView {
  let root: Stack
  var didPress: @MainActor () -> Void = {}

  private let textures: ThumbnailTextures
  private let flowBox: RecyclingFlowBox<PictureCell>

  init(
    filmstrip: Filmstrip, actions: CellActions, textures: ThumbnailTextures, bridge: DragDropBridge,
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    self.textures = textures
    let collection = filmstrip.collection
    flowBox = RecyclingFlowBox(collection: collection, name: tr("Filmstrip")) {
      PictureCell(actions: actions)
    }
    root = Stack(.vertical, [flowBox.scroller.expanding(vertically: true).skippedByFocus()])
      .styled("gallery", "filmstrip").sized(width: Int(Filmstrip.width)).expanding(vertically: true)

    let binder = CellBinder(
      cells: filmstrip.cells, collection: collection, textures: textures, view: flowBox.viewport)
    flowBox.willBind = filmstrip.followViewer
    flowBox.configure = { [weak self] shown in
      guard let self else { return }
      textures.want(
        binder.configure(shown), for: self, areChanging: filmstrip.cells.areSizesChanging)
    }
    let showMenu: @MainActor (Point) -> Void = { [weak self] in
      filmstrip.openPicture(at: $0)
      self?.root.showMenu(menu(), at: $0)
    }
    bridge.attach(
      collection.dragInteraction, to: flowBox.viewport,
      as: DragDropBridge.Source(texture: binder.texture, showMenu: showMenu))
    bridge.attach(collection.dropInteraction, to: flowBox.viewport)
    flowBox.viewport.onSecondaryClick(showMenu)
    flowBox.viewport.onPress { [weak self] event in
      switch event {
      case .began(let point, _, _):
        filmstrip.press(at: point)
        self?.didPress()
      case .moved(let point, _): filmstrip.movePress(to: point)
      case .ended: filmstrip.release()
      case .cancelled: filmstrip.cancelPress()
      }
    }
  }

  isolated deinit {
    textures.want([], for: self)
  }
}
