import Boards
import DragDrop
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Localization
import Scheduling

/// A board's widgets. It passes the pointer and the keys to the model.
@MainActor
final class BoardView {
  private static let wheelZoom: Double = 1.15
  /// How far Alt and an arrow move the selection, in points. With Shift it is one.
  private static let nudge: Double = 10

  let root: Stack
  let drawing: BoardCanvas

  private let board: BoardModel
  private let menu: @MainActor () -> [[MenuItem]]
  /// Has the focus. The note's field and the menus lie outside it, and so keep their own keys.
  private let surface: Surface
  private let field: NoteField
  private let remark: Label = Label().wrapping(centered: true).styled("dim-label", "board-remark")
    .aligned(.center, .center).ignoringPointer()
  private let ticker: FrameTicker
  /// The point between two fingers, while they are down.
  private var pinchPoint: Point?
  private var reactions: [Reaction] = []

  /// `controls` lie over it.
  init(
    model: WindowModel, sources: PictureSources, bridge: DragDropBridge, controls: [Widget] = [],
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    board = model.board
    self.menu = menu
    drawing = BoardCanvas(model: model, sources: sources)
    field = NoteField(editor: board.notes, camera: board.camera)
    surface = Surface(drawing.canvas).named(
      tr("Board"))
    root = Stack(
      .vertical, [Overlay(surface, [remark] + controls + [field.root]).expanding(vertically: true)]
    )
    .styled("board-view").expanding(horizontally: true, vertically: true)
    ticker = FrameTicker(drawing.canvas)
    field.didFinish = { [weak self] in self?.grabFocus() }
    let source = DragDropBridge.Source(
      texture: { [weak drawing, study = model.study] in
        drawing?.pictures.texture(of: $0.sourceID?.picture)?.greyed(study.isGrey)
      },
      risesUnderPointer: false, showsOwnDrags: true,
      showMenu: { [weak self] in self?.showMenu(at: $0) })
    bridge.attach(board.dragSource.interaction, to: canvas, as: source)
    bridge.attach(board.dropTarget.interaction, to: root, view: canvas)
    watchPointer()
    watchKeys()
    keepMoving()
  }

  private var canvas: Canvas { drawing.canvas }

  func grabFocus() { surface.grabFocus() }

  func setShown(_ isShown: Bool) {
    guard isShown != root.isVisible else { return }
    root.isVisible = isShown
    if !isShown { drawing.pictures.stop() }
  }

  private func keepMoving() {
    ticker.step = { [board] seconds in
      board.camera.advance(by: seconds)
      board.dropTarget.pan(for: seconds)
      return board.camera.isGliding || board.dropTarget.isAtEdge
    }
    reactions = [
      .updatingWidgets { [board, ticker] in
        if board.camera.isGliding || board.dropTarget.isAtEdge { ticker.start() }
      },
      .updatingWidgets { [board, remark] in
        remark.text = board.remark ?? ""
        remark.isVisible = board.remark != nil
      },
    ]
  }

  private func watchPointer() {
    let (pointer, camera) = (board.pointer, board.camera)
    canvas.onHover { [weak self] point in
      pointer.hoverPoint = point
      self?.pinchPoint = nil
      self?.canvas.setCursor(point.flatMap(pointer.cursor))
    }
    canvas.onPress { [weak self] in self?.handle($0) }
    canvas.onMiddleDrag(camera.pan)
    canvas.onDoubleClick(pointer.doubleClick)
    canvas.onSecondaryClick { [weak self] in self?.showMenu(at: $0) }
    canvas.onPinch { [weak self] factor, point in
      pointer.cancelPress()
      if let last = self?.pinchPoint { camera.pan(by: point - last) }
      self?.pinchPoint = point
      camera.zoom(by: factor, around: point)
    }
    canvas.onWheel { clicks, _ in
      camera.zoom(by: pow(Self.wheelZoom, -clicks), around: pointer.hoverPoint)
      return true
    }
    canvas.onTouchpadScroll(
      moved: { offset, held in
        if !held.control { camera.pan(by: offset * -1) }
        return !held.control
      }, ended: {})
  }

  private func handle(_ event: PressEvent) {
    switch event {
    case .began(let point, let held, let isTouch):
      pinchPoint = nil
      board.pointer.press(at: point, modifiers: Modifiers(held), isTouch: isTouch)
      grabFocus()
    case .moved(let point, let held): board.pointer.movePress(to: point, modifiers: Modifiers(held))
    case .ended: board.pointer.release()
    case .cancelled: board.pointer.cancelPress()
    }
  }

  private func watchKeys() {
    surface.onKey { [weak self] in self?.handle($0) ?? false }
    surface.onKeyRelease { [board] in if $0.name == "space" { board.pointer.isSpaceHeld = false } }
    surface.onFocusLeave { [board] in board.pointer.isSpaceHeld = false }
  }

  private func handle(_ key: KeyPress) -> Bool {
    if key.opensMenu {
      root.showMenu(menu(), at: board.selectionPoint)
    } else if key.held.alt, let direction = key.arrowDirection {
      board.commands.nudge(by: direction * (key.held.shift ? 1 : Self.nudge))
    } else {
      return ViewerKey(key).map(board.keyboard.handle) ?? false
    }
    return true
  }

  private func showMenu(at point: Point) {
    board.pointer.prepareMenu(at: point)
    grabFocus()
    root.showMenu(menu(), at: point)
  }
}
