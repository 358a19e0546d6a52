import DecoderProtocol
import DragDrop
import GalleryFeatures
import GalleryModel
import GalleryStore
import Glibc
import GtkBridge
import Localization
import Messages
import Scheduling

/// Draws a `Viewer`, and passes the pointer and the keys to it.
@MainActor
final class ViewerView {
  /// Below this width the bars do not fit side by side.
  private static let narrowWidth: Double = 760

  let root: Stack

  private let viewer: Viewer
  private let dragDrop: ViewerDragDrop
  private let thumbnails: ThumbnailTextures
  private let textures: ViewerTextures
  private let canvas: Canvas = Canvas().clipped()
  private let failure: StatusPage = StatusPage().ignoringPointer()
  private let hint: Label = Label().styled("osd", "viewer-hint").aligned(.center, .center)
    .ignoringPointer()
  private let zoomLabel: Label = Label().styled("numeric").sized(width: 52)
  private let play: Button = Button(icon: "media-playback-start-symbolic", .slideshow)
  private let controls: Stack
  private let steps: StepBar
  private let video: VideoPane
  private let remark: Label = Label().wrapping(centered: true).styled("osd", "viewer-remark")
    .aligned(.center, .start).ignoringPointer()
  private let ticker: FrameTicker
  private var request: ViewerTextures.Request?
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.ticker.start() }
  private var closingReaction: Reaction?

  private var pointer: Point?
  /// Where the pointer was at the last step of a pan.
  private var grip: Point?

  init(
    viewer: Viewer, dragDrop: ViewerDragDrop, thumbnails: ThumbnailTextures,
    textures: ViewerTextures, location: LibraryLocation, bridge: DragDropBridge
  ) {
    steps = StepBar(viewer: viewer)
    video = VideoPane(viewer: viewer, location: location)
    self.dragDrop = dragDrop
    self.viewer = viewer
    self.thumbnails = thumbnails
    self.textures = textures
    ticker = FrameTicker(canvas)
    let buttons: [Widget] = [
      Button(icon: "go-previous-symbolic", name: tr("Previous")) { viewer.go(.previous) }, play,
      Button(icon: "go-next-symbolic", name: tr("Next")) { viewer.go(.next) },
      Button(icon: "zoom-fit-best-symbolic", name: tr("Fit or 100%")) { viewer.toggleZoom() },
      zoomLabel,
      Button(icon: "view-fullscreen-symbolic", .fullScreen),
    ]
    controls = Stack(.horizontal, buttons).styled("toolbar", "osd", "viewer-controls").aligned(
      .end, .end
    ).skippedByFocus()
    root = Stack(
      .vertical,
      [
        Overlay(canvas, [failure, remark, video.start, hint, video.bar, steps.root, controls])
          .expanding(vertically: true)
      ]
    ).styled("viewer").focusable()

    video.didChange = { [weak self] in self?.ticker.start() }
    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
    ticker.step = { [weak self] in self?.step(by: $0) ?? false }
    // A risen thumbnail would blur the picture at every click.
    let source = DragDropBridge.Source(
      texture: { _ in viewer.picture?.original.flatMap { thumbnails.texture(of: $0) } },
      risesUnderPointer: false)
    bridge.attach(dragDrop.dragInteraction, to: canvas, as: source)
    bridge.attach(dragDrop.dropInteraction, to: root, view: canvas)
    closingReaction = .updatingWidgets { [weak self] in
      if viewer.current == nil { self?.releaseTextures() }
    }
    watchInput()
  }

  isolated deinit {
    releaseTextures()
  }

  func present() {
    root.grabFocus()
    ticker.start()
  }

  private func watchInput() {
    canvas.onScaleChange { [weak self] in self?.ticker.start() }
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
      case .began(let point, _, _):
        grip = point
        root.grabFocus()
      case .moved(let point):
        if let grip { viewer.magnifier.pan(x: point.x - grip.x, y: point.y - grip.y) }
        grip = point
      case .ended, .cancelled: grip = nil
      }
    }
    root.onKey { [viewer] key in ViewerKey(key).map(viewer.handle) ?? false }
  }

  private func releaseTextures() {
    thumbnails.want([], for: self)
    textures.want([])
    video.show(nil)
  }

  private var rendition: ViewerTextures.Rendition? { request.flatMap(textures.rendition) }

  private func step(by seconds: Double) -> Bool {
    guard viewer.current != nil else { return false }
    let delays = rendition?.delays ?? []
    viewer.playback.advance(by: seconds, delays: delays)
    tracker.track(update)
    canvas.redraw()
    return delays.count > 1 && !viewer.playback.isPaused
  }

  /// Reads all the state that `draw` will, so that a change to any of it brings another frame.
  private func update() {
    let originals = viewer.originalsToLoad()
    let original = viewer.picture?.original
    var magnifier = viewer.magnifier
    magnifier.view = canvas.bounds
    if let facts = shownFacts {
      magnifier.natural = Rect(
        x: 0, y: 0, width: Double(facts.width) / canvas.scale,
        height: Double(facts.height) / canvas.scale)
    }
    viewer.magnifier = magnifier
    guard magnifier.view.width > 0 else { return }

    let needs = originals.map {
      (request: request(for: $0, isShown: $0 == original), original: $0)
    }
    request = original == nil ? nil : needs.first?.request
    textures.want(needs)
    thumbnails.want(originals.map { ThumbnailTextures.Need($0, side: 256, scale: 1) }, for: self)
    _ = original.flatMap(texture(of:))
    let problem = viewer.problem ?? original.flatMap { textures.failures[$0.sha256] }
    video.show(problem == nil ? original : nil, obeying: viewer.playback.videoCommands.takeAll())
    steps.show(problem == nil ? original?.facts : nil)
    updateLabels(problem: problem)
  }

  /// A page has a size of its own, and a RAW file may turn out to have only its preview.
  private var shownFacts: PictureFacts? {
    guard let original = viewer.picture?.original else { return nil }
    return request?.sha256 == original.sha256 ? rendition?.facts ?? original.facts : original.facts
  }

  private func texture(of original: Original) -> Texture? {
    rendition.map(currentFrame) ?? thumbnails.texture(of: original)
  }

  private func request(for original: Original, isShown: Bool) -> ViewerTextures.Request {
    let facts = original.facts
    let isZoomed = isShown && !viewer.magnifier.isFitted
    let page = isShown && facts.pageCount > 1 ? viewer.playback.index : 0
    let side = ViewerTextures.longestSide
    // The size goes in steps, so that resizing the window does not decode at every pixel.
    func bound(_ length: Double, most: Int) -> Int {
      let needed: Int = isZoomed ? side : (Int(length * canvas.scale) / 128 + 1) * 128
      return min(needed, facts.format == .svg ? 4096 : page == 0 ? most : side, side)
    }
    return ViewerTextures.Request(
      sha256: original.sha256, choice: page == 0 ? .all : .page(page),
      width: bound(canvas.bounds.width, most: facts.width),
      height: bound(canvas.bounds.height, most: facts.height))
  }

  private func updateLabels(problem: String?) {
    root.named(viewer.picture?.displayTitle ?? tr("Picture"))
    zoomLabel.text = "\(Int((viewer.magnifier.zoom * 100).rounded()))%"
    play.setIcon(
      viewer.isPlaying ? "media-playback-pause-symbolic" : "media-playback-start-symbolic")
    for bar in [controls, steps.root] { bar.setStyle("resting", viewer.isPlaying) }
    steps.root.setStyle("raised", canvas.bounds.width < Self.narrowWidth)
    video.bar.setStyle("raised", canvas.bounds.width < Self.narrowWidth)
    remark.text = video.problem ?? shownFacts?.caveat?.explanation ?? ""
    remark.isVisible = !remark.text.isEmpty
    hint.isVisible = dragDrop.hover == .copy || dragDrop.hover == .forbidden
    hint.text =
      dragDrop.hover == .copy
      ? tr("Drop to Replace This Picture") : tr("Only One Picture Can Take Its Place")
    failure.isVisible = problem != nil
    if let problem {
      failure.set(
        icon: "dialog-warning-symbolic", title: tr("The Picture Cannot Be Shown"),
        description: problem)
    }
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    var magnifier: Magnifier = viewer.magnifier
    if magnifier.view != bounds {
      magnifier.view = bounds
      ticker.start()
    }
    guard let original = viewer.picture?.original, !failure.isVisible else { return }
    let texture = texture(of: original)
    painter.faded(to: hint.isVisible ? 0.4 : 1) {
      if let color = texture == nil ? original.facts.averageColor : original.facts.backdropColor {
        painter.fill(magnifier.frame, Color(color))
      }
      guard !video.draw(with: painter, in: magnifier.frame), let texture else { return }
      if let facts = shownFacts, facts.hasSquarePixels(atZoom: magnifier.zoom),
        texture.width == facts.width
      {
        painter.drawSquarePixels(texture, in: magnifier.frame)
      } else {
        painter.draw(texture, in: magnifier.frame)
      }
    }
    if let marks = viewer.picture?.marks, !viewer.isPlaying {
      Badges(painter: painter, bounds: bounds.inset(by: 9)).draw(marks)
    }
  }

  private func currentFrame(of rendition: ViewerTextures.Rendition) -> Texture {
    rendition.frames[viewer.playback.index % rendition.frames.count]
  }
}
