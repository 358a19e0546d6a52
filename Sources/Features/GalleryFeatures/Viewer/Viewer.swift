import DragDrop
import GalleryModel
import Observation
import Scheduling

/// Which of the grid's pictures are shown large: one, or several to compare. The current one is at
/// the selection's cursor, so the viewer moves on when that is trashed, and follows an undo to another.
@MainActor @Observable
package final class Viewer {
  /// Nil unless pictures are being compared.
  package private(set) var comparison: Comparison?
  package let playback: Playback = Playback()
  /// Called when another picture becomes the current one, or the viewer closes. `staysInStep` is for a move
  /// within a comparison.
  @ObservationIgnored var didMove: @MainActor (_ staysInStep: Bool) -> Void = { _ in }

  private let selection: SelectionModel
  private let viewport: GridViewport
  private let details: PictureDetails
  /// What the grid showed when the viewer was opened. Nil while it is closed.
  private var source: Source?
  /// The picture that `didMove` was last called for.
  @ObservationIgnored private var prepared: PictureID?
  /// Its place among the compared pictures, which the next takes if it goes.
  @ObservationIgnored private var place: Int = 0
  @ObservationIgnored private var cursorReaction: Reaction?

  init(selection: SelectionModel, viewport: GridViewport, details: PictureDetails) {
    self.selection = selection
    self.viewport = viewport
    self.details = details
    cursorReaction = Reaction { [weak self] in self?.followCursor() }
  }

  /// The picture that the window's commands act on, or nil while the viewer is closed.
  package var current: PictureID? {
    guard let source, source == selection.contents.source else { return nil }
    guard comparison == nil else {
      let ids = compared
      return ids.first { $0 == selection.cursor } ?? ids.dropFirst(place).first ?? ids.last
    }
    return selection.cursor.flatMap { canShow($0) ? $0 : nil }
  }

  package var picture: Picture? { current.flatMap { details[$0] } }

  /// All the pictures that are shown, in the grid's order.
  package var shown: [PictureID] { current.map { comparison == nil ? [$0] : compared } ?? [] }

  /// The pictures on either side, which are worth decoding ahead.
  package var neighbours: [Picture] {
    let ids = comparison == nil ? [neighbour(1), neighbour(-1)].compactMap { $0 } : []
    details.prefetch(shown + ids)
    return ids.compactMap { details[$0] }
  }

  /// Where the current picture is drawn in the grid, if that is in view.
  package var frameInGrid: Rect? {
    guard let id = selection.cursor, let cell = viewport.frameInView(of: id.slot) else {
      return nil
    }
    guard viewport.standIn?.isStandingIn != true else { return cell }
    return viewport.geometry.pictureFrame(details[id]?.image?.facts, in: cell)
  }

  /// A picture that is not among the compared ones ends the comparison.
  package func open(_ id: PictureID) {
    guard canShow(id) else { return }
    if source == nil { selection.setAside(ifItHolds: id) }
    if comparison?.members.contains(id) == false { comparison = nil }
    source = selection.contents.source
    place = compared.firstIndex(of: id) ?? 0
    // The window's commands act on the selection, and it is then in view when the viewer closes.
    selection.value = Selection([id])
    viewport.reveal(id)
    guard prepared != id else { return }
    playback.rewind()
    didMove(prepared != nil && comparison != nil)
    prepared = id
  }

  /// Shows the selected pictures side by side. False if too few or too many have loaded.
  package func compare() -> Bool {
    let ids =
      selection.count <= Comparison.counts.upperBound ? selection.orderedIDs.filter(canShow) : []
    guard Comparison.counts.contains(ids.count) else { return false }
    comparison = Comparison(members: Set(ids))
    open(ids[0])
    return true
  }

  /// Takes a picture out of the comparison, unless it is the last. It stays in its gallery.
  package func takeOut(_ id: PictureID) {
    guard compared.count > 1 else { return }
    comparison?.members.remove(id)
    if let current { open(current) }
  }

  /// What is left of a comparison stays selected.
  package func close() {
    guard source != nil else { return }
    let left = source == selection.contents.source ? compared : []
    source = nil
    comparison = nil
    selection.bringBack()
    if !left.isEmpty { selection.value.replace(with: PictureSet(left)) }
    prepared = nil
    didMove(false)
  }

  package func go(_ move: CursorMove) {
    let target =
      switch move {
      case .start: compared.first ?? selection.contents.slots.itemIDs.first?.picture
      case .end: compared.last ?? selection.contents.slots.itemIDs.last?.picture
      case .previous, .up, .pageUp: neighbour(-1)
      case .next, .down, .pageDown: neighbour(1)
      }
    if let target { open(target) }
  }

  /// Plays or pauses the animation or the video.
  package func togglePlayback() {
    if let facts = picture?.original?.facts { playback.toggle(facts) }
  }

  /// One frame, page or skip back (-1) or on (1).
  package func step(_ direction: Int) {
    if let facts = picture?.original?.facts { playback.step(direction, in: facts) }
  }

  private var compared: [PictureID] {
    let list = selection.contents.slots
    let placed = (comparison?.members ?? []).compactMap { id in
      list.position(of: id.slot).map { (id, $0) }
    }
    return placed.sorted { $0.1 < $1.1 }.map(\.0)
  }

  private func canShow(_ id: PictureID) -> Bool {
    selection.contents.slots[id.slot]?.isPlaceholder == false
  }

  /// The loaded picture before (-1) or after (1), in the grid's order.
  private func neighbour(_ step: Int) -> PictureID? {
    guard let current else { return nil }
    guard comparison != nil else { return selection.contents.neighbour(of: current, step: step) }
    let ids = compared
    return ids.firstIndex(of: current).flatMap {
      ids.indices.contains($0 + step) ? ids[$0 + step] : nil
    }
  }

  private func followCursor() {
    guard source != nil else { return }
    guard let current else { return close() }
    // An undo may select more than is shown, and Delete would then take them all.
    if current != prepared || selection.soleID != current { open(current) }
    place = compared.firstIndex(of: current) ?? 0
  }
}
