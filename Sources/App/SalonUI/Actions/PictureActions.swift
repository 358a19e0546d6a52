import GalleryFeatures
import GtkBridge
import PixelGeometry

/// Performs the actions that need no widgets, which a gallery's window and a reference window share.
@MainActor
struct PictureActions {
  let model: WindowModel
  let clipboard: Clipboard
  let preferences: Preferences

  /// It passes over any other action.
  func perform(_ action: WindowAction) {
    switch action {
    case .paste: Task { [offer = clipboard.read()] in await model.clipboard.paste(offer) }
    case .cut: if let content = model.clipboard.copy(cutting: true) { clipboard.write(content) }
    case .copy: if let content = model.clipboard.copy() { clipboard.write(content) }
    case .copyImage: if let content = model.clipboard.copyImage() { clipboard.write(content) }
    case .stars(let count): model.marks.markSelection(.stars(count))
    case .flag(let flag, let advancing):
      model.marks.markSelection(.flag(flag), advancing: advancing)
    case .selectAll where model.viewer.current == nil:
      model.selectionCommands.selectAll()
      model.board.selection.selectAllNotes()
    case .selectNone where model.viewer.current == nil:
      model.selection.clear()
      model.board.selection.deselectNotes()
    case .retry: model.adding.retry(model.selection.orderedIDs)
    case .trash: model.selectionCommands.trash()
    case .mirror: model.viewing.layout.toggleMirror()
    case .grey: model.study.isGrey.toggle()
    case .eyedropper: model.looking.toggleEyedropper()
    case .turnLeft: model.adjusting.turn(Orientation(quarterTurns: -1))
    case .turnRight: model.adjusting.turn(Orientation(quarterTurns: 1))
    case .flipHorizontally: model.adjusting.turn(.mirrored)
    case .flipVertically: model.adjusting.turn(Orientation(quarterTurns: 2, isMirrored: true))
    case .revert: model.adjusting.revert()
    case .board:
      model.board.choice.show(!model.availability.meets(.board))
      model.viewer.close()
    case .onBoard(let action): action.perform(on: model.board, preferences: preferences)
    default: break
    }
  }

  func isOn(_ toggle: WindowAction) -> Bool {
    switch toggle {
    case .mirror: model.study.isMirrored
    case .grey: model.study.isGrey
    case .eyedropper: model.viewing.eyedropper.isOut
    case .board: model.board.choice.isShown
    case .onBoard(.snap): preferences.snapsOnBoards
    default: false
    }
  }

  /// Zooms whatever is seen.
  func zoom(in isIn: Bool, grid: GridView) {
    let factor = isIn ? 1.2 : 1 / 1.2
    if model.viewer.current != nil {
      model.viewing.layout.zoom(by: factor)
    } else if model.board.choice.isShown {
      model.board.camera.zoom(by: factor, around: model.board.pointer.hoverPoint)
    } else {
      grid.zoom(by: factor)
    }
  }
}
