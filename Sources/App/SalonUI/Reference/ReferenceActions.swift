import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// What a reference window's keys and menu do.
@MainActor
struct ReferenceActions: ActionPerforming {
  static let all: [WindowAction] =
    BoardAction.all.map(WindowAction.onBoard) + Marks.Flag.allCases.map { .flag($0) } + [
      .board, .referencePicture, .paste, .copy, .copyImage, .selectAll, .selectNone, .retry, .trash,
      .undo, .redo, .zoomIn,
      .zoomOut, .mirror, .grey, .eyedropper, .turnLeft, .turnRight, .flipHorizontally,
      .flipVertically, .revert, .back, .manual, .newWindow, .close, .quit,
    ]

  let shared: PictureActions
  let grid: GridView
  unowned let window: Window
  weak var host: (any WindowHost)?

  var model: WindowModel { shared.model }

  func perform(_ action: WindowAction) {
    switch action {
    case .undo: model.history.step(.undo)
    case .redo: model.history.step(.redo)
    case .zoomIn, .zoomOut: shared.zoom(in: action == .zoomIn, grid: grid)
    case .referencePicture: if let id = model.selection.soleID { model.viewer.open(id) }
    case .back: model.viewer.close()
    case .newWindow: host?.openWindow(on: model.navigation.home)
    case .manual: window.openManual()
    case .close: window.close()
    case .quit: host?.quit()
    default: shared.perform(action)
    }
  }

  func isOn(_ toggle: WindowAction) -> Bool { shared.isOn(toggle) }

  static func menu(for model: WindowModel) -> [[MenuItem]] {
    let isOnBoard = model.availability.meets(.board)
    let showing: MenuItem =
      model.viewer.current == nil
      ? .item(.referencePicture, titled: tr("Show This Picture Alone"), key: "Return")
      : .item(.back, titled: tr("Show All Pictures"))
    let placing = model.availability.meets(.boardSelection) ? MenuItem.placing(several: true) : []
    return [
      [showing, .item(.board)] + MenuItem.items(.mirror, .grey),
      isOnBoard ? MenuItem.items(on: .fitAll, .addNote, .pack) + placing : [],
      MenuItem.itemsIfEnabled(.retry) + MenuItem.items(.copy, .paste, .undo)
        + MenuItem.itemsIfEnabled(.trash, .onBoard(.removeNotes)),
      [.item(.newWindow, titled: tr("Open in Salon")), .item(.close)],
    ]
  }
}
