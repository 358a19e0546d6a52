import DragDrop
import GalleryModel
import Observation

/// What the pointer or a finger does in the grid short of a drag: clicks, taps and the rubber band.
@MainActor @Observable
package final class GridPointer {
  private struct Band {
    /// Where the rubber band began, in content coordinates.
    let start: Point
    /// The pointer's position, in the view's coordinates.
    var pointer: Point
    /// What was selected before, and stays so.
    let kept: PictureSet
    var scroller: AutoScroller = AutoScroller()
  }

  /// A finger that slips further than this is swiping.
  package static let longestTap: Double = 12

  private let collection: CollectionView
  private let selection: SelectionModel
  private let viewer: Viewer
  private let prompting: Prompting
  private var band: Band?
  /// A press on a picture, which becomes a click if it is released before a drag begins.
  @ObservationIgnored private var pressed: (id: PictureID, modifiers: Modifiers)?
  @ObservationIgnored private var pressedHeading: SectionID?
  /// Where a finger came down, while it may still become a tap.
  @ObservationIgnored private var touched: Point?

  init(collection: CollectionView, selection: SelectionModel, viewer: Viewer, prompting: Prompting)
  {
    self.prompting = prompting
    self.collection = collection
    self.selection = selection
    self.viewer = viewer
  }

  /// The rubber band's frame in content coordinates, while one is being drawn.
  package var rubberBand: Rect? {
    band.map { Rect(corner: $0.start, opposite: collection.contentPoint($0.pointer)) }
  }

  package func picture(at point: Point) -> PictureID? {
    collection.cell(at: point)?.slot?.id.picture
  }

  package func heading(at point: Point) -> SectionID? {
    collection.cell(at: point)?.slot?.id.section
  }

  package func press(at point: Point, modifiers: Modifiers) {
    collection.cancelKeyboardDrag()
    cancelPress()
    if let section = heading(at: point) {
      // The selection stays until the release, since the heading may be about to be dragged.
      pressedHeading = section
      return
    }
    guard let id = picture(at: point) else {
      if modifiers.isEmpty { selection.clear() }
      band = Band(start: collection.contentPoint(point), pointer: point, kept: selection.value.ids)
      return
    }
    // A selection is narrowed only at the release, so that it can be dragged by any of its pictures.
    if modifiers.isEmpty, !selection.contains(id) { selection.value = Selection([id]) }
    pressed = (id, modifiers)
  }

  /// A finger selects nothing until it is lifted, since it may be about to scroll.
  package func touch(at point: Point) {
    collection.cancelKeyboardDrag()
    cancelPress()
    touched = point
  }

  package func movePress(to point: Point) {
    if let touched, point.distance(to: touched) > Self.longestTap { cancelPress() }
    guard band != nil else { return }
    band?.pointer = point
    band?.scroller.aim(at: point, viewHeight: collection.height)
    selectBand()
  }

  package func release() {
    if let touched { tap(at: touched) }
    if let pressedHeading { selection.focus(on: pressedHeading) }
    if let pressed, selection.contents.slots[pressed.id.slot] != nil {
      selection.select(pressed.id, modifiers: pressed.modifiers, toggles: true)
    }
    cancelPress()
  }

  /// A drag or a scroll has taken the press over.
  package func cancelPress() {
    pressed = nil
    pressedHeading = nil
    touched = nil
    if band != nil { band = nil }
  }

  package func doubleClick(at point: Point) {
    // The second tap must not take the picture out of the selection again.
    cancelPress()
    if let id = picture(at: point) { viewer.open(id) }
    guard let section = heading(at: point) else { return }
    selection.focus(on: section)
    prompting.renameSection()
  }

  /// A context menu is about the selection if it opens on it, and else about what it opens on.
  package func prepareMenu(at point: Point) {
    cancelPress()
    collection.cancelKeyboardDrag()
    if let section = heading(at: point) { return selection.focus(on: section) }
    guard let id = picture(at: point) else { return selection.clear() }
    if selection.contains(id) {
      selection.value.moveCursor(to: id)
    } else {
      selection.value = Selection([id])
    }
  }

  /// Scrolls while the rubber band is held near an edge. False when there is no need to call again.
  package func advanceRubberBand(by seconds: Double) -> Bool {
    guard var moving = band, moving.scroller.direction != 0 else { return false }
    collection.scrollOffset += moving.scroller.advance(by: seconds)
    band = moving
    selectBand()
    return true
  }

  /// A tap adds a picture to the selection or takes it out, since a finger has no Ctrl key.
  private func tap(at point: Point) {
    if let id = picture(at: point) {
      selection.value.toggle(id)
    } else if let section = heading(at: point) {
      selection.focus(on: section)
    } else {
      selection.clear()
    }
  }

  private func selectBand() {
    guard let band, let rubberBand else { return }
    let touched = collection.slotIDs(in: rubberBand).compactMap(\.picture)
    selection.value.replace(with: band.kept.union(PictureSet(touched)))
    if let first = touched.first { selection.value.moveCursor(to: first) }
  }
}
