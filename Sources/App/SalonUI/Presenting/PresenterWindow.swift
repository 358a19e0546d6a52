import DragDrop
import GLibBridge
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Scheduling
import Texts

/// The speaker's side of a presentation: the slide, the next one, the note and a clock.
@MainActor
final class PresenterWindow {
  let window: Window

  private let slideshow: Slideshow
  private let current: SlidePreview
  private let next: SlidePreview
  private let note: Label = Label().wrapping().leading().aligned(.fill, .start).styled(
    "speaker-note")
  private let position: Label = Label().styled("numeric", "dim-label", "title-3")
  private let elapsed: Label = Label().styled("numeric", "title-1")
  private let time: Label = Label().styled("numeric", "dim-label", "title-1")
  private var reaction: Reaction?
  private var clock: Task<Void, any Error>?

  /// `swapScreens` is nil where there is only one.
  init(
    slideshow: Slideshow, began: ContinuousClock.Instant, application: Application,
    thumbnails: ThumbnailTextures,
    perform: @escaping @MainActor (WindowAction) -> Void, swapScreens: (@MainActor () -> Void)?
  ) {
    self.slideshow = slideshow
    current = SlidePreview(slideshow: slideshow, thumbnails: thumbnails)
    next = SlidePreview(slideshow: slideshow, thumbnails: thumbnails)
    window = Window(of: application, width: 1000, height: 680)
    window.setTitle(tr("Speaker Notes"))

    var start: [Widget] = [
      Button(icon: "go-previous-symbolic", name: tr("Previous")) { slideshow.go(.previous) },
      Button(icon: "go-next-symbolic", name: tr("Next")) { slideshow.go(.next) }, position,
    ]
    if let swapScreens { start.append(Button(tr("Swap Screens"), clicked: swapScreens)) }
    let header = HeaderBar(
      start: start, title: Stack(.horizontal, spacing: 24, [elapsed, time]),
      end: [Button(tr("End Presentation"), clicked: slideshow.stop)])
    let previews = Stack(
      .horizontal, spacing: 18,
      [(tr("Now"), current), (tr("Next"), next)].map { title, preview in
        Stack(
          .vertical, spacing: 6,
          [Label(title).leading().styled("heading", "dim-label"), preview.root])
      })
    let scroller = ScrolledWindow(note).showingScrollBar()

    let body = Stack(
      .vertical, spacing: 18,
      [
        previews.expanding(vertically: true),
        scroller.expanding(vertically: true),
      ])
    window.setContent(
      Stack(.vertical, [header.skippedByFocus(), body.styled("body")]).styled(
        "presenter", "dark-pane"))
    window.onKey { key in
      if key.held.control, let direction = key.arrowDirection {
        scroller.scroll(byPages: direction.y / 2)
      } else {
        slideshow.handle(key).map(perform)
      }
      return true
    }
    reaction = .updatingWidgets { [weak self] in self?.update() }
    clock = Task { [elapsed, time] in
      while true {
        elapsed.text = Readable.duration(
          milliseconds: Int(began.duration(to: .now).components.seconds) * 1000)
        time.text = Readable.timeOfDay()
        try await Task.sleep(for: .milliseconds(250))
      }
    }
  }

  isolated deinit {
    clock?.cancel()
  }

  private func update() {
    guard slideshow.isRunning else { return }
    current.slide = slideshow.slide
    next.slide = slideshow.next
    current.root.opacity = slideshow.isBlanked ? 0.3 : 1
    position.text = slideshow.progress
    let text = slideshow.picture(on: slideshow.slide)?.note ?? ""
    note.text = text.isEmpty ? tr("No note") : text.shortened(to: 10_000)
    note.setStyle("dim-label", text.isEmpty)
  }
}
