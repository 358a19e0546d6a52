import DragDrop
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Localization
import Texts

/// Draws a `Viewer`, and passes the pointer and the keys to it.
@MainActor
final class ViewerView {
  let root: Stack

  private let viewer: Viewer
  private let thumbnails: ThumbnailTextures
  private let textures: ViewerTextures
  private let canvas: Canvas = Canvas().clipped()
  private let failure: StatusPage = StatusPage().ignoringPointer()
  private let hint: Label = Label().styled("osd", "viewer-hint").aligned(.center, .center)
    .ignoringPointer()
  private let zoomLabel: Label = Label().styled("numeric").sized(width: 52)
  private let play: Button = Button(
    icon: "media-playback-start-symbolic", name: tr("Slideshow"), action: "slideshow")
  private let controls: Stack
  private let ticker: FrameTicker
  private var request: ViewerTextures.Request?
  private var animation: (picture: PictureID?, milliseconds: Double) = (nil, 0)
  private var pointer: Point?
  private var grip: Point?

  init(viewer: Viewer, thumbnails: ThumbnailTextures, bridge: DragDropBridge) {
    self.viewer = viewer
    self.thumbnails = thumbnails
    textures = ViewerTextures(session: viewer.grid.session)
    ticker = FrameTicker(canvas)
    let buttons: [Widget] = [
      Button(icon: "go-previous-symbolic", name: tr("Previous")) { viewer.go(.previous) }, play,
      Button(icon: "go-next-symbolic", name: tr("Next")) { viewer.go(.next) },
      Button(icon: "zoom-fit-best-symbolic", name: tr("Fit or 100%")) { viewer.toggleZoom() },
      zoomLabel,
      Button(icon: "view-fullscreen-symbolic", name: tr("Full Screen"), action: "full-screen"),
    ]
    controls = Stack(.horizontal, buttons).styled("toolbar", "osd", "viewer-controls").aligned(
      .end, .end
    ).skippedByFocus()
    root = Stack(
      .vertical, [Overlay(canvas, [failure, hint, controls]).expanding(vertically: true)]
    ).styled("viewer").focusable()

    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
    ticker.step = { [weak self] in self?.step(by: $0) ?? false }
    bridge.attach(viewer.dragInteraction, to: canvas) { _ in
      viewer.picture?.original.flatMap { thumbnails.texture(of: $0) }
    }
    bridge.attach(viewer.dropInteraction, to: root, view: canvas)
    for signal in [
      viewer.didChange, viewer.grid.session.details.didChange, textures.didChange,
      thumbnails.didChange,
    ] {
      signal.observe(self) { $0.setNeedsUpdate() }
    }
    watchInput()
  }

  func present() {
    root.grabFocus()
    setNeedsUpdate()
  }

  private func watchInput() {
    canvas.onHover { [weak self] in self?.pointer = $0 }
    canvas.onDoubleClick { [viewer] in viewer.toggleZoom(around: $0) }
    canvas.onPinch { [viewer] in viewer.zoom(by: $0, around: $1) }
    canvas.onWheel { [weak self] clicks, _ in
      self?.viewer.zoom(by: pow(1.15, -clicks), around: self?.pointer)
      return true
    }
    canvas.onPress { [weak self] event in
      guard let self else { return }
      switch event {
      case .began(let point, _):
        grip = point
        root.grabFocus()
      case .moved(let point):
        if let grip { viewer.magnifier.pan(x: point.x - grip.x, y: point.y - grip.y) }
        grip = point
      case .ended, .cancelled: grip = nil
      }
    }
    root.onKey { [viewer] key in
      !key.held.alt
        && viewer.handle(keyNamed: key.name, GridKey(name: key.name), pans: key.held.control)
    }
  }

  private func setNeedsUpdate() {
    guard viewer.current != nil else {
      thumbnails.want([], for: self)
      return textures.want([])
    }
    ticker.start()
  }

  private var rendition: ViewerTextures.Rendition? { request.flatMap(textures.rendition) }

  private func step(by seconds: Double) -> Bool {
    update()
    animation =
      animation.picture == viewer.current
      ? (viewer.current, animation.milliseconds + seconds * 1000) : (viewer.current, 0)
    canvas.redraw()
    return viewer.current != nil && (rendition?.frames.count ?? 0) > 1
  }

  private func update() {
    let details: PictureDetails = viewer.grid.session.details
    let around: [PictureID] = [viewer.current, viewer.neighbor(1), viewer.neighbor(-1)].compactMap {
      $0
    }
    details.prefetch(around)
    let original: Original? = viewer.picture?.original
    var magnifier: Magnifier = viewer.magnifier
    magnifier.view = canvas.bounds
    if let facts = original?.facts {
      magnifier.natural = Rect(
        x: 0, y: 0, width: Double(facts.width) / canvas.scale,
        height: Double(facts.height) / canvas.scale)
    }
    viewer.magnifier = magnifier
    guard magnifier.view.width > 0 else { return }

    // Animations are not loaded ahead, since each may take all the memory that the viewer has.
    let originals: [Original] = around.compactMap { details[$0]?.original }.filter {
      $0 == original || $0.facts.frameCount == 1
    }
    let needs: [(request: ViewerTextures.Request, original: Original)] = originals.map {
      (request(for: $0, isZoomed: $0 == original && !magnifier.isFitted), $0)
    }
    request = original == nil ? nil : needs.first?.request
    textures.want(needs)
    thumbnails.want(originals.map { ThumbnailTextures.Need($0, side: 256, scale: 1) }, for: self)
    updateLabels(
      problem: viewer.picture?.error
        ?? (original.map(details.isMissing) == true ? tr("The original is missing") : nil)
        ?? original.flatMap { textures.failures[$0.sha256] })
  }

  private func request(for original: Original, isZoomed: Bool) -> ViewerTextures.Request {
    let (facts, side): (PictureFacts, Int) = (original.facts, ViewerTextures.longestSide)
    // In steps, so that resizing the window does not decode at every pixel.
    func bound(_ length: Double, most: Int) -> Int {
      let needed: Int = isZoomed ? side : (Int(length * canvas.scale) / 128 + 1) * 128
      return min(needed, facts.format == .svg ? 4096 : most, side)
    }
    return ViewerTextures.Request(
      sha256: original.sha256, width: bound(canvas.bounds.width, most: facts.width),
      height: bound(canvas.bounds.height, most: facts.height))
  }

  private func updateLabels(problem: String?) {
    root.named(viewer.picture?.title ?? tr("Picture"))
    zoomLabel.text = "\(Int((viewer.magnifier.zoom * 100).rounded()))%"
    play.setIcon(
      viewer.isPlaying ? "media-playback-pause-symbolic" : "media-playback-start-symbolic")
    controls.setStyle("resting", viewer.isPlaying)
    hint.isVisible = viewer.hover == .copy || viewer.hover == .forbidden
    hint.text =
      viewer.hover == .copy
      ? tr("Drop to Replace This Picture") : tr("Only One Picture Can Take Its Place")
    failure.isVisible = problem != nil
    if let problem {
      failure.set(
        icon: "dialog-warning-symbolic", title: tr("The Picture Cannot Be Shown"),
        description: problem.capitalizingFirstLetter)
    }
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    var magnifier: Magnifier = viewer.magnifier
    if magnifier.view != bounds {
      magnifier.view = bounds
      ticker.start()
    }
    guard let original = viewer.picture?.original, !failure.isVisible else { return }
    let texture: Texture? = rendition.map(currentFrame) ?? thumbnails.texture(of: original)
    painter.faded(to: hint.isVisible ? 0.4 : 1) {
      if let color = texture == nil ? original.facts.averageColor : original.facts.backdropColor {
        painter.fill(magnifier.frame, Color(color))
      }
      if let texture { painter.draw(texture, in: magnifier.frame) }
    }
  }

  private func currentFrame(of rendition: ViewerTextures.Rendition) -> Texture {
    var left = Int(animation.milliseconds) % max(rendition.delays.reduce(0, +), 1)
    let index: Int? = rendition.delays.firstIndex { delay in
      left -= delay
      return left < 0
    }
    return rendition.frames[index ?? 0]
  }
}
