import DragDrop
import GLibBridge
import GalleryModel
import Localization
import Observation
import Scheduling

/// A presentation of what the grid shows. It follows the library while it runs, and changes nothing.
@MainActor @Observable
package final class Slideshow {
  package enum Slide: Hashable {
    case picture(PictureID)
    /// A section's heading.
    case title(SectionID)
    /// The black slide after the last, so that a click too many does not show the gallery.
    case end
  }

  /// What the timer was last set for. It starts anew only when this changes.
  private struct Timing: Equatable {
    let showing: Int
    let delay: Duration
  }

  /// Nil unless a presentation is running.
  package private(set) var slide: Slide?
  /// Counts the slides that were shown. The only slide of a loop counts each time.
  package private(set) var showing: Int = 0
  /// Whether the audience sees only black for now.
  package private(set) var isBlanked: Bool = false
  package let playback: Playback = Playback()
  package let preferences: Preferences

  private let selection: SelectionModel
  private let viewport: GridViewport
  private let cache: ContentsCache
  private let details: PictureDetails
  private let countdown: Countdown
  private var contents: GalleryContents?
  /// Whether it advances and loops whatever the preferences say.
  private var isUnattended: Bool = false
  /// Where the slide was last seen in the list, in case it goes.
  @ObservationIgnored private var lastPosition: Int = 0
  @ObservationIgnored private var lastPicture: PictureID?
  /// Whether the slide has a video that has not yet come to its end.
  private var waitsForVideo: Bool = true
  /// The digits of a slide's number that were typed since the last slide was shown.
  @ObservationIgnored private var typedNumber: String = ""
  @ObservationIgnored private var timing: Timing?
  @ObservationIgnored private var reactions: [Reaction] = []

  init(
    selection: SelectionModel, viewport: GridViewport, cache: ContentsCache,
    details: PictureDetails,
    preferences: Preferences, clock: any DragClock
  ) {
    self.selection = selection
    self.viewport = viewport
    self.cache = cache
    self.details = details
    self.preferences = preferences
    countdown = Countdown(clock: clock)
    reactions = [
      Reaction { [weak self] in self?.followList() }, Reaction { [weak self] in self?.setTimer() },
    ]
  }

  package var isRunning: Bool { slide != nil }
  package var advances: Bool { isUnattended || preferences.slidesAdvance }
  package var loops: Bool { isUnattended || preferences.slidesLoop }

  /// The choice is kept for later presentations.
  package func choose(advances: Bool, loops: Bool) {
    (preferences.slidesAdvance, preferences.slidesLoop, isUnattended) = (advances, loops, false)
  }

  /// Starts at the selection or the focused heading, or else at the first slide. Folded sections are
  /// shown too, through a filter that lets everything pass.
  package func start(unattended: Bool = false) {
    isUnattended = unattended
    let grid = selection.contents
    let hasFolds = grid.source.isWholeGallery && grid.outline.hiddenCount > 0
    let all = hasFolds ? cache.contents(of: .filtered(grid.source, "")) : grid
    all.borrowCells(of: grid)
    contents = all
    lastPosition = 0
    let chosen = selection.focusedHeading?.slot ?? selection.orderedIDs.first?.slot
    let first = firstSlide(from: chosen.flatMap(all.slots.position(of:)) ?? 0, step: 1)
    guard let first = first ?? firstSlide(from: 0, step: 1) else { return stop() }
    show(first)
  }

  /// The last picture that was shown becomes the selection, so that F5 goes on from there. After the end it
  /// only has the cursor, and F5 starts again.
  package func stop() {
    if let id = lastPicture.take(), selection.count <= 1, selection.contents.slots[id.slot] != nil {
      var last = Selection(slide == .end ? [] : [id])
      last.moveCursor(to: id)
      selection.value = last
      viewport.reveal(id)
    }
    slide = nil
    contents = nil
    isBlanked = false
    isUnattended = false
  }

  package func go(_ move: CursorMove) {
    guard !isBlanked else { return toggleBlank() }
    switch move {
    case .start: show(firstSlide(from: 0, step: 1))
    case .end: show(firstSlide(from: list.count - 1, step: -1))
    case .previous, .up, .pageUp: show(previous)
    case .next, .down, .pageDown: show(next, anew: true)
    }
  }

  package func type(digit: Character) {
    typedNumber.append(digit)
  }

  /// Goes to the slide whose number was typed, or else to the next. A number that no slide has does nothing.
  package func enter() {
    guard !typedNumber.isEmpty else { return go(.next) }
    defer { typedNumber = "" }
    guard let number = Int(typedNumber), list.indices.contains(number - 1) else { return }
    isBlanked = false
    show(firstSlide(from: number - 1, step: 1))
  }

  package func toggleBlank() {
    isBlanked.toggle()
  }

  /// Pauses the slide's animation or video, or goes on with it.
  package func togglePlayback() {
    if let facts = picture(on: slide)?.original?.facts { playback.toggle(facts) }
  }

  /// The view calls it when the slide's video has ended, or cannot play.
  package func videoDidEnd() {
    if waitsForVideo { waitsForVideo = false }
  }

  /// Nil at the end.
  package var next: Slide? {
    guard let slide, slide != .end else { return nil }
    let first = loops ? firstSlide(from: 0, step: 1) : nil
    return firstSlide(from: position + 1, step: 1) ?? first ?? .end
  }

  package var previous: Slide? { firstSlide(from: position - 1, step: -1) }

  /// Asks for the picture if it is not known yet.
  package func picture(on slide: Slide?) -> Picture? {
    guard case .picture(let id) = slide else { return nil }
    details.prefetch([id])
    return details[id]
  }

  package func section(on slide: Slide?) -> Section? {
    guard case .title(let id) = slide else { return nil }
    return contents?.outline[id]?.section
  }

  /// The slide's place among the pictures and headings, such as "3 of 12".
  package var progress: String {
    tr("\(grouped(min(position + 1, list.count))) of \(grouped(list.count))")
  }

  private var list: [Slot] { contents?.slots.slots ?? [] }

  private var position: Int { slide == .end ? list.count : listedPosition ?? lastPosition }

  private var listedPosition: Int? {
    switch slide {
    case .picture(let id): contents?.slots.position(of: id.slot)
    case .title(let id): contents?.slots.position(of: id.slot)
    case .end, nil: nil
    }
  }

  /// The first slide at a position or beyond it. Pictures that have not loaded have no colour, and make none.
  private func firstSlide(from start: Int, step: Int) -> Slide? {
    let list = list
    var index = start
    while list.indices.contains(index) {
      if let section = list[index].id.section, section.isStored { return .title(section) }
      if let id = list[index].id.picture, contents?.averageColor(of: id) != nil {
        return .picture(id)
      }
      index += step
    }
    return nil
  }

  private func show(_ new: Slide?, anew: Bool = false) {
    guard let new else { return }
    if case .picture(let id) = new { lastPicture = id }
    if new != slide || anew {
      showing += 1
      playback.rewind()
      waitsForVideo = true
    }
    slide = new
    typedNumber = ""

    lastPosition = position
  }

  private func followList() {
    guard let slide, slide != .end else { return }
    guard let listedPosition else { return show(firstSlide(from: lastPosition, step: 1) ?? .end) }
    lastPosition = listedPosition
  }

  /// A video takes its own time, and the next slide follows a second after it.
  private func setTimer() {
    var wanted: Timing?
    if let slide, slide != .end, advances, !isBlanked {
      let isVideo = picture(on: slide)?.original?.facts.kind == .video
      let delay: Duration = isVideo ? .seconds(1) : .seconds(preferences.slideSeconds)
      if !(isVideo && waitsForVideo) { wanted = Timing(showing: showing, delay: delay) }
    }
    guard wanted != timing else { return }
    timing = wanted
    guard let wanted else { return countdown.cancel() }
    countdown.start(wanted.delay) { [weak self] in self?.go(.next) }
  }
}
