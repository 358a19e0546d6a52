import DragDrop
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Localization
import Messages
import Scheduling

/// The viewer's widgets. It passes the pointer and the keys to the model.
@MainActor
final class ViewerView {
  private static let wheelZoom: Double = 1.15

  let root: Stack
  let pictures: ViewerCanvas
  let filmstrip: FilmstripView?

  private let viewing: ViewerModel
  private let menu: @MainActor () -> [[MenuItem]]
  /// Has the focus. The bars and menus lie outside it, and so keep their own keys.
  private let surface: Surface
  private let stage: Stack
  private let controls: ViewerControls
  private let failure: StatusPage = StatusPage().ignoringPointer()
  private let hint: Label = Label().wrapping(centered: true).styled("osd", "viewer-hint").aligned(
    .center, .center
  ).ignoringPointer()
  private let remark: Label = Label().wrapping(centered: true).styled("osd", "viewer-remark")
    .aligned(.center, .start).ignoringPointer()
  private var pointer: Point?

  private var canvas: Canvas { pictures.canvas }

  /// Without a filmstrip it is a reference window's: it has no bar, and `dropTarget` takes its drops.
  init(
    viewing: ViewerModel, filmstrip: FilmstripView?, dropTarget: DropInteraction? = nil,
    sources: PictureSources, bridge: DragDropBridge,
    menu: @escaping @MainActor () -> [[MenuItem]]
  ) {
    self.viewing = viewing
    self.filmstrip = filmstrip
    self.menu = menu
    pictures = ViewerCanvas(viewing: viewing, sources: sources)
    controls = ViewerControls(
      viewing: viewing, videoBar: pictures.video.bar, hasBar: filmstrip != nil)
    surface = Surface(pictures.canvas)
    let layers = [failure, remark, pictures.video.start, hint] + controls.layers
    stage = Stack(.vertical, [Overlay(surface, layers).expanding(vertically: true)]).expanding(
      horizontally: true, vertically: true)
    root = Stack(.horizontal, [filmstrip?.root, stage].compactMap { $0 }).styled("viewer")

    pictures.didUpdate = { [weak self] in self?.show($0, problem: $1, caveat: $2) }
    filmstrip?.didPress = { [weak self] in self?.grabFocus() }
    // A risen thumbnail would blur the picture at every click.
    let source = DragDropBridge.Source(
      texture: { [weak pictures] in pictures?.texture(of: $0.sourceID?.picture) },
      risesUnderPointer: false,
      showMenu: { [weak self] in self?.showMenu(at: $0) })
    bridge.attach(viewing.dragDrop.dragInteraction, to: canvas, as: source)
    bridge.attach(dropTarget ?? viewing.dragDrop.dropInteraction, to: stage, view: canvas)
    watchPointer()
    watchKeys()
  }

  func present() {
    grabFocus()
    controls.idle.wake()
    pictures.start()
  }

  func grabFocus() {
    surface.grabFocus()
  }

  private func watchPointer() {
    let input = viewing.input
    stage.onHover { [controls] in controls.idle.follow($0) }
    canvas.onHover { [weak self] in
      self?.pointer = $0
      input.hover(at: $0)
      self?.showCursor()
    }
    canvas.onDoubleClick(input.doubleClick)
    canvas.onPinch { input.zoom(by: $0, around: $1) }
    canvas.onSecondaryClick { [weak self] in self?.showMenu(at: $0) }
    canvas.onWheel { clicks, _ in
      input.zoom(by: pow(Self.wheelZoom, -clicks))
      return true
    }
    canvas.onTouchpadScroll(
      moved: { offset, held in
        if !held.control { input.scroll(x: offset.x, y: offset.y) }
        return !held.control
      }, ended: input.endSwipe)
    canvas.onPress { [weak self] event in
      switch event {
      case .began(let point, _, let isTouch):
        self?.grabFocus()
        self?.controls.idle.wake()
        input.press(at: point, isTouch: isTouch)
      case .moved(let point, _): input.movePress(to: point)
      case .ended: input.release()
      case .cancelled: input.cancelPress()
      }
    }
  }

  private func watchKeys() {
    surface.onKey { [weak self] key in
      guard let self else { return false }
      if key.opensMenu { showMenu(at: viewing.layout.current?.area.center ?? .zero) }
      return key.opensMenu || ViewerKey(key).map(viewing.input.handle) ?? false
    }
  }

  private func showMenu(at point: Point) {
    viewing.input.cancelPress()
    viewing.input.focusPane(at: point)
    grabFocus()
    stage.showMenu(menu(), at: point)
  }

  private func show(_ pane: ViewerLayout.Pane?, problem: String?, caveat: PictureFacts.Caveat?) {
    let isComparing = viewing.viewer.comparison != nil
    surface.named(pane?.picture?.displayTitle ?? tr("Picture"))
    surface.described(pane?.picture?.marks.spoken ?? "")
    controls.show(problem == nil ? pane : nil)
    if isComparing || viewing.input.hasTool {
      for widget in [pictures.video.start, pictures.video.bar] { widget.isVisible = false }
    }
    remark.text = pictures.video.problem ?? (isComparing ? problem : caveat?.explanation) ?? ""
    remark.isVisible = !remark.text.isEmpty
    hint.text = dropHint(isComparing: isComparing) ?? ""
    hint.isVisible = !hint.text.isEmpty
    failure.isVisible = problem != nil && !isComparing
    if let problem {
      failure.set(
        icon: "dialog-warning-symbolic", title: tr("The Picture Cannot Be Shown"),
        description: problem)
    }
    showCursor()
  }

  private func dropHint(isComparing: Bool) -> String? {
    switch viewing.dragDrop.hover?.operation {
    case .copy: tr("Drop to Replace This Picture")
    case .forbidden where isComparing: tr("Only Compared Pictures of One Gallery Can Swap Places")
    case .forbidden: tr("Only One Picture Can Take Its Place")
    default: nil
    }
  }

  private func showCursor() {
    guard let box = viewing.cropping.box else {
      return canvas.setCursor(viewing.eyedropper.isOut ? "none" : nil)
    }
    let rect = viewing.layout.current?.placement?.viewRect(of: box.rect)
    let handle = pointer.flatMap { point in
      rect.flatMap { CropBox.Handle(at: point, of: $0, reach: Cropping.reach) }
    }
    guard let handle, !(handle.movesBox && box.isWhole) else {
      return canvas.setCursor("crosshair")
    }
    let side = ["n", "", "s"][handle.y + 1] + ["w", "", "e"][handle.x + 1]
    canvas.setCursor(handle.movesBox ? "move" : side + "-resize")
  }
}
