import DragDrop
import GalleryModel
import Localization
import Observation
import Scheduling

/// One picture of the grid, shown large. It shows the picture at the selection's cursor, so it moves
/// on when that is trashed, and follows an undo to another.
@MainActor @Observable
package final class Viewer {
  private static let slideDuration: Duration = .seconds(4)
  private static let zoomStep: Double = 1.25
  private static let panStep: Double = 80

  package private(set) var isPlaying: Bool = false
  package var magnifier: Magnifier = Magnifier()
  package let playback: Playback = Playback()

  private let selection: SelectionModel
  private let viewport: GridViewport
  private let details: PictureDetails
  private let countdown: Countdown
  /// What the grid showed when the viewer was opened. Nil while it is closed.
  private var source: Source?
  /// The picture that the magnifier and the slideshow's timer were set up for.
  @ObservationIgnored private var prepared: PictureID?
  @ObservationIgnored private var cursorReaction: Reaction?

  init(
    selection: SelectionModel, viewport: GridViewport, details: PictureDetails, clock: any DragClock
  ) {
    self.selection = selection
    self.viewport = viewport
    self.details = details
    countdown = Countdown(clock: clock)
    cursorReaction = Reaction { [weak self] in self?.followCursor() }
  }

  /// The picture that is shown, or nil while the viewer is closed.
  package var current: PictureID? {
    guard let source, source == selection.contents.source, let cursor = selection.cursor,
      canShow(cursor)
    else { return nil }
    return cursor
  }

  package var picture: Picture? { current.flatMap { details[$0] } }

  /// Why the picture cannot be shown, if the library knows a reason.
  package var problem: String? {
    guard let original = picture?.original else { return picture?.failureExplanation }
    return details.isMissing(original) ? tr("The original is missing") : nil
  }

  /// The originals worth decoding: the picture's own first, and then its neighbours'. Animations are
  /// not loaded ahead, since each may take all the memory that the viewer has.
  package func originalsToLoad() -> [Original] {
    let neighbours = [neighbour(1), neighbour(-1)].compactMap { $0 }
    details.prefetch((current.map { [$0] } ?? []) + neighbours)
    let ahead = neighbours.compactMap { details[$0]?.original }.filter { $0.facts.frameCount == 1 }
    return (picture?.original.map { [$0] } ?? []) + ahead
  }

  package func open(_ id: PictureID) {
    guard canShow(id) else { return }
    if source == nil { selection.setAside(ifItHolds: id) }
    source = selection.contents.source
    if prepared != id { playback.rewind() }
    prepared = id
    // The window's commands act on the selection, and it is then in view when the viewer closes.
    selection.value = Selection([id])
    viewport.reveal(id)
    magnifier.fit()
    if isPlaying { countdown.start(Self.slideDuration) { [weak self] in self?.advance() } }
  }

  package func close() {
    source = nil
    prepared = nil
    selection.bringBack()
    setPlaying(false)
  }

  package func go(_ move: CursorMove) {
    let target =
      switch move {
      case .start: selection.contents.slots.itemIDs.first?.picture
      case .end: selection.contents.slots.itemIDs.last?.picture
      case .previous, .up, .pageUp: neighbour(-1)
      case .next, .down, .pageDown: neighbour(1)
      }
    if let target { open(target) }
  }

  /// A slideshow starts at the open or selected picture, or the first, and goes round.
  package func setPlaying(_ plays: Bool) {
    countdown.cancel()
    isPlaying = plays
    guard plays else { return }
    if let start = current ?? selection.orderedIDs.first { open(start) } else { go(.start) }
    isPlaying = current != nil
  }

  /// Plays or pauses the animation or the video. A slideshow would move on from it, and so stops.
  package func togglePlayback() {
    guard let facts else { return }
    setPlaying(false)
    playback.toggle(facts)
  }

  /// One frame, page or skip back (-1) or on (1).
  package func step(_ direction: Int) {
    if let facts { playback.step(direction, in: facts) }
  }

  package func zoom(by factor: Double, around pivot: Point? = nil) {
    magnifier.setZoom(magnifier.zoom * factor, around: pivot)
  }

  /// Switches between fitting and 100%.
  package func toggleZoom(around pivot: Point? = nil) {
    if magnifier.isFitted {
      magnifier.setZoom(magnifier.zoom < 1 ? 1 : 2, around: pivot)
    } else {
      magnifier.fit()
    }
  }

  /// False if the key means nothing here.
  package func handle(_ key: ViewerKey) -> Bool {
    switch key {
    case .zoomIn: zoom(by: Self.zoomStep)
    case .zoomOut: zoom(by: 1 / Self.zoomStep)
    case .fit: magnifier.fit()
    case .actualSize: magnifier.setZoom(1)
    case .pan(let x, let y): magnifier.pan(x: x * Self.panStep, y: y * Self.panStep)
    case .grid(.move(let move)): go(move)
    case .step(let direction): step(direction)
    case .grid(.space) where !isPlaying && facts?.kind ?? .picture != .picture: togglePlayback()
    case .grid(.space): setPlaying(!isPlaying)
    case .grid(.escape), .grid(.enter): close()
    case .grid(.delete): return false
    }
    return true
  }

  private var facts: PictureFacts? { picture?.original?.facts }

  private func canShow(_ id: PictureID) -> Bool {
    selection.contents.slots[id.slot]?.isPlaceholder == false
  }

  /// The loaded picture before (-1) or after (1), in the grid's order.
  private func neighbour(_ step: Int) -> PictureID? {
    current.flatMap { selection.contents.neighbour(of: $0, step: step) }
  }

  private func advance() {
    go(neighbour(1) == nil ? .start : .next)
  }

  private func followCursor() {
    guard source != nil else { return }
    guard let current else { return close() }
    // An undo may select more than is shown, and Delete would then take them all.
    if current != prepared || selection.count > 1 { open(current) }
  }
}
