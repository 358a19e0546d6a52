import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Scheduling

/// Draws the viewer's pictures, and keeps their textures and their frames coming.
@MainActor
final class ViewerCanvas {
  let canvas: Canvas = Canvas().clipped()
  let video: VideoPane
  /// Called before each frame with the current pane, and why it cannot be shown, if it cannot.
  var didUpdate: @MainActor (ViewerLayout.Pane?, _ problem: String?, PictureFacts.Caveat?) -> Void =
    { _, _, _ in }
  /// While a transition flies the picture in, it is not drawn here.
  var hidesPicture: Bool = false { didSet { canvas.redraw() } }
  /// The picture as it was last shown, if it was one and wholly in view.
  private(set) var lastSeen: (texture: PosedTexture, frame: Rect)?

  private let viewing: ViewerModel
  private let pictures: LargePictures
  private let ticker: FrameTicker
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.ticker.start() }
  private var glide: PaneGlide = PaneGlide()
  private var delays: [Int] = []

  private var viewer: Viewer { viewing.viewer }
  private var layout: ViewerLayout { viewing.layout }

  init(viewing: ViewerModel, sources: PictureSources) {
    self.viewing = viewing
    pictures = LargePictures(on: canvas, sources: sources)
    video = VideoPane(location: sources.location, toggle: viewing.viewer.togglePlayback)
    ticker = FrameTicker(canvas)
    video.didChange = { [weak self] in self?.ticker.start() }
    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
    canvas.onScaleChange { [weak self] in self?.ticker.start() }
    ticker.step = { [weak self] in self?.step(by: $0) ?? false }
  }

  func start() {
    ticker.start()
  }

  /// Lets go of the textures, and ends a video.
  func stop() {
    pictures.want([])
    video.show(nil)
    glide = PaneGlide()
    lastSeen = nil
  }

  func texture(of id: PictureID?) -> PosedTexture? {
    let subject = layout.panes.first { $0.id == id }.flatMap(subject)
    return subject.flatMap(pictures.texture)?.greyed(viewing.study.isGrey)
  }

  private func subject(of pane: ViewerLayout.Pane) -> LargePictures.Subject? {
    pane.image.map {
      LargePictures.Subject(
        id: pane.id, image: $0, room: pane.area, frame: pane.magnifier.frame, page: pane.page,
        animationFrame: pane.isCurrent ? viewer.playback.index : nil)
    }
  }

  private func problem(of pane: ViewerLayout.Pane) -> String? {
    layout.problem(of: pane) ?? subject(of: pane).flatMap(pictures.failure)
  }

  private func step(by seconds: Double) -> Bool {
    guard viewer.current != nil else { return false }
    viewer.playback.advance(by: seconds, delays: delays)
    followCanvas()
    tracker.track(update)
    canvas.redraw()
    return (delays.count > 1 && !viewer.playback.isPaused) || glide.isAnimating(at: ticker.now)
  }

  private func followCanvas() {
    if layout.bounds != canvas.bounds { layout.bounds = canvas.bounds }
    if layout.scale != canvas.scale { layout.scale = canvas.scale }
  }

  /// Reads all the state that `draw` will, so that a change to any of it brings another frame.
  private func update() {
    guard layout.bounds.width > 0 else { return }
    let panes = layout.panes
    let ahead = viewer.neighbours.compactMap { picture in
      picture.image.map {
        LargePictures.Subject(id: picture.id, image: $0, room: layout.bounds, frame: layout.bounds)
      }
    }
    pictures.want(panes.compactMap(subject), ahead: viewing.cropping.box == nil ? ahead : [])
    glide.follow(panes, at: ticker.now, animates: canvas.animates && viewer.comparison != nil)
    _ = (viewing.study.isGrey, viewing.input.swipe, viewing.dragDrop.hover)
    pickColor(among: panes)

    let current = panes.first(where: \.isCurrent)
    let rendition = current.flatMap(subject).flatMap(pictures.rendition)
    delays = rendition?.delays ?? []
    if let size = rendition?.facts.size, size != current?.image?.original.facts.size,
      size != layout.decodedSize
    {
      layout.decodedSize = size
      ticker.start()
    }
    let problem = current.flatMap(problem)
    video.show(
      problem == nil ? current?.picture?.original : nil,
      obeying: viewer.playback.videoCommands.takeAll())
    let isWhole = panes.count == 1 && current?.magnifier.isFitted == true && problem == nil
    lastSeen = current.flatMap { pane in
      isWhole ? texture(of: pane.id).map { ($0, pane.magnifier.frame) } : nil
    }
    didUpdate(current, problem, (rendition?.facts ?? current?.image?.facts)?.caveat)
  }

  private func pickColor(among panes: [ViewerLayout.Pane]) {
    guard let point = viewing.eyedropper.point else { return }
    let color = panes.compactMap(subject).lazy.compactMap { self.pictures.color(of: $0, at: point) }
      .first
    if color != viewing.eyedropper.color { viewing.eyedropper.color = color }
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    if layout.bounds != bounds {
      followCanvas()
      ticker.start()
    }
    guard !hidesPicture else { return }
    let overlays = ViewerOverlays(painter: painter)
    let panes = layout.panes
    for pane in panes { draw(pane, among: panes.count, with: painter) }
    if let box = viewing.cropping.box, let placement = panes.first?.placement {
      overlays.draw(box, on: placement)
    }
    overlays.draw(viewing.eyedropper, in: bounds)
  }

  private func draw(_ pane: ViewerLayout.Pane, among count: Int, with painter: Painter) {
    let isCompared = viewer.comparison != nil
    let (room, frame) = glide.place(of: pane, at: ticker.now)
    let seen = frame.intersection(room) ?? room
    let hover = viewing.dragDrop.hover
    let isTarget =
      hover?.picture == pane.id && hover?.operation != .cancel
      && !(isCompared && hover?.operation == .forbidden)
    if problem(of: pane) == nil, var subject = subject(of: pane) {
      subject.frame = frame.offset(x: viewing.input.swipe)
      let isRejected = isCompared && pane.picture?.marks.flag == .reject
      painter.faded(to: isTarget || isRejected ? 0.4 : 1) {
        painter.greyed(viewing.study.isGrey) {
          pictures.draw(
            subject, within: room, video: pane.isCurrent ? video.player : nil, with: painter)
        }
      }
    }
    if let marks = pane.picture?.marks, viewing.cropping.box == nil {
      Badges(painter: painter, bounds: isCompared ? seen : room.inset(by: 9)).draw(marks)
    }
    guard isCompared else { return }
    let overlays = ViewerOverlays(painter: painter)
    overlays.drawLabel(of: pane, under: seen, canTakeOut: count > 1)
    if isTarget {
      overlays.drawPill(
        painter.measure(tr("Swap Places")), at: Point(x: seen.center.x, y: seen.y + 24))
    }
  }
}
