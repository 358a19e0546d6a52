import DragDrop
import GalleryFeatures
import GtkBridge
import Scheduling

/// The audience's side of a presentation: the slides, and controls that show only while the pointer moves.
@MainActor
final class SlideshowView {
  /// A finger that goes this far is swiping.
  private static let swipeLength: Double = 60

  let root: Overlay
  let slides: SlideCanvas

  /// The pointer is hidden on the window, since GTK would heed a new widget's wish only once it moves.
  private unowned let window: Window
  private let slideshow: Slideshow
  private let surface: Surface
  private let controls: SlideControls
  private let idle: IdleWatch = IdleWatch()
  private var press: (start: Point, last: Point)?
  private var wheel: Double = 0
  private var reaction: Reaction?

  init(
    slideshow: Slideshow, in window: Window, sources: PictureSources,
    perform: @escaping @MainActor (WindowAction) -> Void
  ) {
    self.slideshow = slideshow
    self.window = window
    slides = SlideCanvas(slideshow: slideshow, sources: sources)
    controls = SlideControls(slideshow: slideshow)
    surface = Surface(slides.canvas)
    root = Overlay(surface, [controls.root]).styled("slideshow").expanding(vertically: true)

    surface.onKey { key in
      slideshow.handle(key).map(perform)
      return true
    }
    root.onHover { [idle] in idle.follow($0) }
    surface.onSecondaryClick { _ in slideshow.go(.previous) }
    surface.onPress { [weak self] in self?.handle($0) }
    surface.onWheel { [weak self] clicks, _ in
      self?.turnWheel(by: clicks)
      return true
    }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  func present() {
    idle.rest()
    surface.grabFocus()
    slides.start()
  }

  private func update() {
    guard let slide = slideshow.slide else { return window.setCursor(nil) }
    controls.update()
    controls.root.setStyle("resting", idle.isIdle)
    controls.root.setTakesPointer(!idle.isIdle || controls.root.hasFocusWithin)
    window.setCursor(idle.isIdle ? "none" : nil)
    surface.named(SlideLayout(slide, of: slideshow, in: .zero).name)
  }

  private func handle(_ event: PressEvent) {
    switch event {
    case .began(let point, _, let isTouch):
      press = (point, point)
      surface.grabFocus()
      if isTouch { idle.wake() }
    case .moved(let point, _): press?.last = point
    case .ended:
      guard let (start, last) = press.take() else { return }
      let swipesBack =
        (Application.isMirrored ? start.x - last.x : last.x - start.x) > Self.swipeLength
      slideshow.go(swipesBack ? .previous : .next)
    case .cancelled: press = nil
    }
  }

  /// A fine wheel sends parts of a click.
  private func turnWheel(by clicks: Double) {
    wheel += clicks
    guard abs(wheel) >= 1 else { return }
    slideshow.go(wheel > 0 ? .next : .previous)
    wheel = 0
  }
}
