import GalleryFeatures
import GtkBridge
import Localization
import Observation
import Scheduling

/// Gives a window over to a presentation while one runs, and looks after the speaker's window.
@MainActor @Observable
final class PresentationHost {
  /// Holds the window's usual content and the slides, of which one is visible.
  let root: Stack
  @ObservationIgnored var perform: @MainActor (WindowAction) -> Void = { _ in }
  /// Called when the usual content is back, and should have the focus.
  @ObservationIgnored var didEnd: @MainActor () -> Void = {}
  private(set) var presenter: PresenterWindow?

  private unowned let window: Window
  private let content: Widget
  private let slideshow: Slideshow
  private let notices: Inbox<Notice>
  private let application: Application
  private let sources: PictureSources
  @ObservationIgnored private var view: SlideshowView?
  @ObservationIgnored private var running:
    (lock: WakeLock, wasFullScreen: Bool, began: ContinuousClock.Instant)?
  /// What went wrong, which is told once the audience no longer sees the window.
  @ObservationIgnored private var problem: String?
  @ObservationIgnored private var reaction: Reaction?

  init(
    over content: Widget, in window: Window, model: WindowModel, application: Application,
    sources: PictureSources
  ) {
    self.content = content
    self.window = window
    self.application = application
    self.sources = sources
    slideshow = model.slideshow
    notices = model.notices
    root = Stack(.vertical, [content.expanding(vertically: true)])
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  /// Ends the presentation at once, for a window that is closing.
  func close() {
    slideshow.stop()
    update()
  }

  /// The notes go to a laptop's own panel if there is one, and else to a monitor that the slides are not on.
  func togglePresenter() {
    guard presenter == nil, let began = running?.began else { return closePresenter() }
    let monitors = Monitor.all
    let opened = PresenterWindow(
      slideshow: slideshow, began: began, application: application, thumbnails: sources.thumbnails,
      perform: { [weak self] in $0 == .close ? self?.closePresenter() : self?.perform($0) },
      swapScreens: monitors.count > 1 ? { @MainActor [weak self] in self?.swapScreens() } : nil)
    opened.window.onCloseRequest { [weak self] in
      self?.presenter = nil
      return true
    }
    presenter = opened
    if monitors.count > 1,
      let speaker = monitors.first(where: \.isBuiltIn)
        ?? monitors.first(where: { !$0.shows(window) })
    {
      if speaker.shows(window) { monitors.first { $0 !== speaker }?.fill(with: window) }
      speaker.fill(with: opened.window)
    } else {
      opened.window.stay(above: window)
    }
    opened.window.present()
  }

  private func closePresenter() {
    presenter.take()?.window.close()
  }

  private func swapScreens() {
    let monitors = Monitor.all
    guard let notes = presenter?.window, let audience = monitors.first(where: { $0.shows(window) }),
      let speaker = monitors.first(where: { $0 !== audience && $0.shows(notes) })
        ?? monitors.first(where: { $0 !== audience })
    else { return }
    speaker.fill(with: window)
    audience.fill(with: notes)
  }

  private func update() {
    if slideshow.isRunning, running == nil { begin() }
    if !slideshow.isRunning, let ended = running.take() { end(fullScreen: ended.wasFullScreen) }
  }

  private func begin() {
    running = (
      WakeLock(of: application, for: window, reason: tr("Presenting")), window.isFullScreen, .now
    )
    let view = view ?? makeView()
    content.isVisible = false
    view.root.isVisible = true
    window.isFullScreen = true
    view.present()
  }

  private func makeView() -> SlideshowView {
    let made = SlideshowView(slideshow: slideshow, in: window, sources: sources) { [weak self] in
      self?.perform($0)
    }
    made.slides.videoDidFail = { [weak self] in self?.problem = $0 }
    root.append(made.root)
    view = made
    return made
  }

  private func end(fullScreen: Bool) {
    closePresenter()
    view?.slides.stop()
    view?.root.isVisible = false
    content.isVisible = true
    window.isFullScreen = fullScreen
    didEnd()
    if let problem = problem.take() { notices.post(Notice(problem)) }
  }
}
