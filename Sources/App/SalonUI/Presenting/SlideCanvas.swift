import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Scheduling

/// Draws what the audience sees. A slide stays until the next has something to show, and then fades into it.
@MainActor
final class SlideCanvas {
  private static let fadeSeconds: Double = 0.35
  /// How long a slide waits for its large rendition before its thumbnail will do.
  private static let patience: Double = 0.3

  let canvas: Canvas = Canvas().clipped()

  private let slideshow: Slideshow
  private let pictures: LargePictures
  private let video: VideoPane
  private let ticker: FrameTicker
  private lazy var tracker: ChangeTracker = ChangeTracker { [weak self] in self?.ticker.start() }
  private var shown: Slideshow.Slide?
  /// The slide that `shown` is fading in over.
  private var leaving: Slideshow.Slide?
  private var fade: Easing = .finished
  private var waitingSince: Double?
  private var delays: [Int] = []
  /// The slideshow's `showing` whose video was started.
  private var videoShowing: Int?
  private var lastBounds: Rect = .zero

  init(slideshow: Slideshow, sources: PictureSources) {
    self.slideshow = slideshow
    pictures = LargePictures(on: canvas, sources: sources)
    video = VideoPane(location: sources.location, toggle: slideshow.togglePlayback)
    ticker = FrameTicker(canvas)
    video.didChange = { [weak self] in self?.ticker.start() }
    canvas.draw = { [weak self] in self?.draw(with: $0, in: $1) }
    canvas.onScaleChange { [weak self] in self?.ticker.start() }
    ticker.step = { [weak self] in self?.step(by: $0) ?? false }
  }

  /// Called with the reason when a video does not play. It is not for the audience.
  var videoDidFail: @MainActor (String) -> Void = { _ in }

  func start() {
    shown = slideshow.slide
    ticker.start()
  }

  func stop() {
    pictures.want([])
    video.show(nil)
    (shown, leaving, waitingSince, videoShowing) = (nil, nil, nil, nil)
  }

  private func layout(of slide: Slideshow.Slide) -> SlideLayout {
    SlideLayout(slide, of: slideshow, in: canvas.bounds)
  }

  /// Only the current slide's animation is loaded whole, since it may take all the memory there is for it.
  private func subject(of slide: Slideshow.Slide) -> LargePictures.Subject? {
    var subject = layout(of: slide).subject
    if slide == slideshow.slide { subject?.animationFrame = slideshow.playback.index }
    return subject
  }

  private func step(by seconds: Double) -> Bool {
    guard slideshow.isRunning else { return false }
    slideshow.playback.advance(by: seconds, delays: delays)
    if fade.progress(at: ticker.now) == 1 { leaving = nil }
    tracker.track(update)
    canvas.redraw()
    return leaving != nil || waitingSince != nil
      || (delays.count > 1 && !slideshow.playback.isPaused)
  }

  private func update() {
    guard let wanted = slideshow.slide, canvas.bounds.width > 0 else { return }
    let onScreen = [wanted, shown, leaving].compactMap { $0.flatMap(subject) }
    pictures.want(
      onScreen, ahead: [slideshow.next, slideshow.previous].compactMap { $0.flatMap(subject) })
    if wanted != shown { turn(to: wanted) } else { waitingSince = nil }
    delays = subject(of: wanted).flatMap(pictures.rendition)?.delays ?? []
    playVideo(
      of: shown == wanted && !slideshow.isBlanked ? layout(of: wanted).picture?.original : nil)
  }

  /// A slide that comes during a fade replaces it at once, so that a held key builds no backlog.
  private func turn(to wanted: Slideshow.Slide) {
    let since = waitingSince ?? ticker.now
    waitingSince = since
    if case .picture = wanted {
      guard let subject = subject(of: wanted) else { return }
      let isSettled = pictures.rendition(of: subject) != nil || pictures.failure(of: subject) != nil
      let isOverdue = ticker.now - since > Self.patience && pictures.texture(of: subject) != nil
      guard isSettled || isOverdue else { return }
    }
    let fades = canvas.animates && leaving == nil && ticker.now - fade.start > Self.fadeSeconds
    leaving = fades ? shown : nil
    fade = Easing(start: ticker.now, duration: fades ? Self.fadeSeconds : 0)
    (shown, waitingSince, videoShowing) = (wanted, nil, nil)
    video.show(nil)
  }

  /// A video starts by itself, since presenting it is the user's request to play it.
  private func playVideo(of original: Original?) {
    let isVideo = original?.facts.kind == .video
    let commands = slideshow.playback.videoCommands.takeAll()
    let problem = video.problem
    let starts = isVideo && videoShowing != slideshow.showing
    if starts { video.show(nil) }
    video.show(original, obeying: starts ? [.toggle] : commands)
    videoShowing = isVideo ? slideshow.showing : nil
    if problem == nil, let problem = video.problem { videoDidFail(problem) }
    if isVideo, video.player?.hasEnded != false { slideshow.videoDidEnd() }
  }

  private func draw(with painter: Painter, in bounds: Rect) {
    if bounds != lastBounds { ticker.start() }
    lastBounds = bounds
    guard let shown, !slideshow.isBlanked else { return }
    if let leaving { draw(leaving, with: painter) }
    painter.faded(to: leaving == nil ? 1 : fade.share(at: ticker.now)) {
      if leaving != nil { painter.fill(bounds, Color(0)) }
      draw(shown, with: painter)
    }
  }

  private func draw(_ slide: Slideshow.Slide, with painter: Painter) {
    if let subject = subject(of: slide) {
      pictures.draw(subject, video: slide == shown ? video.player : nil, with: painter)
    }
    layout(of: slide).drawText(with: painter)
  }
}
