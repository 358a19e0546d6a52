import Boards
import DragDrop
import GalleryModel

/// Puts pictures that arrive on a board at a point of its view.
@MainActor
struct BoardLanding {
  let commands: BoardCommands
  let pointer: BoardPointer
  let navigation: Navigation
  let drops: PendingDrops
  let transfers: TransferCommands

  private var shown: ShownBoard { commands.shown }
  private var camera: BoardCamera { commands.camera }

  /// The first picture is as large as those around it, within what can be seen well.
  func placement(at point: Point) -> Placement {
    let scene = shown.scene
    let usual = scene.items.usualHeight.map { 1.5 * $0 * camera.zoom } ?? 300
    let length = max(min(usual, 0.6 * min(camera.bounds.width, camera.bounds.height)), 60)
    let center = camera.boardPoint(point)
    return Placement(x: center.x, y: center.y, size: length / camera.zoom, layer: scene.nextLayer)
  }

  /// Where the first picture's placeholder would lie.
  func rect(at point: Point) -> Rect {
    let first = placement(at: point)
    return Rect(
      center: first.center, width: first.size, height: first.size / Double(Tile.loadingAspectRatio))
  }

  /// The section that pictures join there. Outside the frames they join none.
  func section(at point: Point) -> SectionID? {
    shown.scene.frame(at: camera.boardPoint(point))?.section.id
  }

  /// Opens a place for what is added without a drag: under the pointer, or else in the middle. Nil in the grid.
  func beginAdding() -> PendingDrop? {
    guard shown.restingScene != nil, shown.board?.gallery == navigation.source.gallery else {
      return nil
    }
    return beginDrop(at: pointer.hoverPoint ?? camera.bounds.center)
  }

  func beginDrop(at point: Point) -> PendingDrop {
    shown.board?.pin(with: commands.editor)
    let contents = navigation.contents
    let drop = drops.begin(in: contents, before: contents.end(of: section(at: point))?.slot)
    drop.placement = placement(at: point)
    shown.hold(drop, at: rect(at: point))
    return drop
  }

  /// Pictures that the gallery has are only placed, and keep their order in it.
  func receive(_ transfer: Transfer, at point: Point) {
    guard let board = shown.board else { return }
    let scene = shown.scene
    let own = transfer.ids.filter { scene[.picture($0)] != nil }
    let others = transfer.ids.filter { scene[.picture($0)] == nil }
    let first = placement(at: point)
    let place: @Sendable ([PictureID]) -> BoardChange = { ids in
      Dictionary(zip(ids.map(BoardKey.picture), BoardStart.cluster(of: ids.count, like: first))) {
        one, _ in one
      }
    }
    guard !others.isEmpty else {
      commands.commit(place(own))
      return commands.selection.select(own.map(BoardKey.picture))
    }
    board.pin(with: commands.editor)
    var sent = Transfer(others, from: transfer.origin, moves: transfer.moves)
    sent.placing = { [gallery = board.gallery] in .place(place(own + $0), on: gallery) }
    transfers.send(
      sent, to: Destination(board.gallery, at: navigation.contents.end(of: section(at: point)))
    ) {
      if navigation.source.gallery == board.gallery {
        navigation.reveal(own + $0, in: board.gallery)
      }
    }
  }
}
