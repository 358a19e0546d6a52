import GalleryFeatures
import GtkBridge
import Scheduling

/// The grid, or the board that takes its place. The board's widgets are made when they are first needed.
@MainActor
final class GalleryPictures {
  let root: Stack
  let grid: GridView

  private let makeBoard: @MainActor () -> BoardView
  private var board: BoardView?
  private var reaction: Reaction?

  init(
    model: WindowModel, library: LibraryModel, shared: GalleryWindow.Shared,
    boardControls: @escaping @MainActor () -> [Widget] = { [] },
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    let frames = ViewerTextures(
      location: library.location, decoders: shared.decoders, mostPixels: HoverPlayer.mostPixels)
    grid = GridView(
      cells: model.cells, viewport: model.viewport, pointer: model.pointer,
      keyboard: model.keyboard,
      actions: CellActions(of: model), textures: shared.textures, frames: frames,
      bridge: shared.bridge, menu: menu)
    makeBoard = { [sources = shared.sources(of: library)] in
      BoardView(
        model: model, sources: sources, bridge: shared.bridge, controls: boardControls(), menu: menu
      )
    }
    root = Stack(.vertical, [grid.root.expanding(vertically: true)]).expanding(vertically: true)
    reaction = .updatingWidgets { [weak self] in self?.show(board: model.board.choice.isShown) }
  }

  func grabFocus() {
    if grid.root.isVisible { grid.grabFocus() } else { board?.grabFocus() }
  }

  private func show(board isBoard: Bool) {
    guard isBoard == grid.root.isVisible else { return }
    let hadFocus = root.holdsWindowsFocus
    if isBoard, board == nil {
      let made = makeBoard()
      root.append(made.root)
      board = made
    }
    board?.setShown(isBoard)
    grid.root.isVisible = !isBoard
    if hadFocus { grabFocus() }
  }
}
