import Boards
import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Scheduling

/// Draws a window's board, and again whenever anything that it drew has changed.
@MainActor
final class BoardCanvas {
  /// How long sizes must rest before textures are made for them.
  private static let rest: Duration = .milliseconds(120)

  let canvas: Canvas = Canvas().clipped()
  let pictures: BoardPictures

  private let board: BoardModel
  private let study: Study
  private let hint: DropHint
  private let notes: NotePainter = NotePainter()
  private let countdown: Countdown = Countdown(clock: SystemDragClock())
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.canvas.redraw() }
  private var lastZoom: Double?
  private var isZooming: Bool = false

  init(model: WindowModel, sources: PictureSources) {
    board = model.board
    study = model.study
    hint = model.dropHint
    pictures = BoardPictures(on: canvas, sources: sources)
    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
  }

  private var camera: BoardCamera { board.camera }

  private func draw(with painter: Painter, in bounds: Rect) {
    if camera.bounds != bounds { board.shown.resizeView(to: bounds) }
    camera.animates = canvas.animates
    followZoom()
    tracker.track { draw(with: painter) }
  }

  private func followZoom() {
    defer { lastZoom = camera.zoom }
    guard let lastZoom, lastZoom != camera.zoom else { return }
    isZooming = true
    countdown.start(Self.rest) { [weak self] in
      self?.isZooming = false
      self?.canvas.redraw()
    }
  }

  private func draw(with painter: Painter) {
    let shown = board.shown
    guard shown.restingScene != nil, let content = shown.board else { return }
    let (scene, gesture) = (shown.scene, shown.gesture)
    let overlays = BoardOverlays(painter: painter, camera: camera)
    let active = gesture.target ?? board.selection.frame
    for frame in scene.frames { overlays.draw(frame, isActive: frame.section.id == active) }
    let look = BoardPictures.Look(
      camera: camera.value, view: camera.bounds, isMirrored: study.isMirrored, isGrey: study.isGrey,
      background: Application.isDark ? 0x1E1E1E : 0xFFFFFF,
      faint: gesture.lifted.union(hint.pictures.map(BoardKey.picture)),
      isChanging: isZooming || gesture.isResizing)
    pictures.draw(scene.items, of: content, as: look, with: painter)

    for rect in shown.placeholders.values { overlays.drawArea(rect) }
    for frame in scene.frames {
      overlays.drawLabel(of: frame, isActive: frame.section.id == active)
    }
    drawNotes(of: scene, lifted: gesture.lifted, with: painter)
    let hasHandles = board.pointer.rubberBand == nil && !gesture.isMoving
    if gesture.lifted.isEmpty {
      overlays.drawSelection(board.selection.items(in: scene), hasHandles: hasHandles)
    }
    overlays.draw(gesture)
    if let band = board.pointer.rubberBand { overlays.drawArea(band) }
  }

  private func drawNotes(of scene: BoardScene, lifted: Set<BoardKey>, with painter: Painter) {
    let (seen, edited) = (camera.seenRect, board.notes.draft?.key)
    for item in scene.notes where item.bounds.intersects(seen) && item.key != edited {
      painter.faded(to: lifted.contains(item.key) ? 0.35 : 1) {
        notes.draw(
          item.placement, in: camera.viewBox(item.box), fontSize: item.placement.size * camera.zoom,
          with: painter)
      }
    }
  }
}
