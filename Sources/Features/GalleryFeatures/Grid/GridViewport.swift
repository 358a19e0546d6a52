import DragDrop
import FlowLayout
import GalleryModel
import Scheduling

/// The grid's layout and scrolling: it sizes the cells by the preferences, and remembers where each
/// gallery was left.
@MainActor
package final class GridViewport {
  package let collection: CollectionView
  /// The height of a line of the desktop's text, which captions need.
  package var lineHeight: Double = 18 {
    didSet { applyPreferences() }
  }

  private let selection: SelectionModel
  private let preferences: Preferences
  let isMirrored: Bool
  private let layout: FlowLayout = FlowLayout()
  private var contents: GalleryContents
  private var offsets: [Source: Double] = [:]
  /// Where to scroll once the gallery has been read and the view has its size.
  private var awaitedOffset: Double?
  private var preferencesReaction: Reaction?

  init(
    contents: GalleryContents, selection: SelectionModel, preferences: Preferences,
    router: DragDropRouter, isMirrored: Bool
  ) {
    self.contents = contents
    self.selection = selection
    self.preferences = preferences
    self.isMirrored = isMirrored
    // The last row can be scrolled clear of the shelf, which appears in every drag.
    layout.bottomInset = ShelfPile.side + 6
    collection = CollectionView(slots: contents.slots, layout: layout, router: router)
    preferencesReaction = Reaction { [weak self] in self?.applyPreferences() }
  }

  package var geometry: CellGeometry {
    CellGeometry(
      captionHeight: preferences.showsCaptions ? lineHeight + 8 : 0,
      headingHeight: max(lineHeight + 18, 36))
  }

  var firstVisiblePicture: PictureID? {
    collection.visibleCells().lazy.compactMap { $0.slot?.id.picture }.first
  }

  /// How far a gallery is scrolled, or was when it was left.
  package func scrollOffset(of gallery: GalleryID) -> Double {
    contents.source == .gallery(gallery) ? collection.scrollOffset : offsets[.gallery(gallery)] ?? 0
  }

  package func restore(scrollOffset: Double) {
    awaitedOffset = scrollOffset
  }

  /// Keeps the picture at `pivot`, or else the top, the cursor's picture or the middle one, where it is.
  package func setCellSize(_ size: Double, around pivot: Point? = nil) {
    preferences.cellSize = size
    applyPreferences(around: pivot)
  }

  package func zoom(by factor: Double, around pivot: Point? = nil) {
    setCellSize(preferences.cellSize * factor, around: pivot)
  }

  func show(_ new: GalleryContents) {
    collection.cancelKeyboardDrag()
    if contents.source.isPlace, !contents.source.isFiltered {
      offsets[contents.source] = collection.scrollOffset
    }
    contents = new
    awaitedOffset = offsets[new.source]
    collection.slots = new.slots
  }

  func reveal(_ id: PictureID) {
    awaitedOffset = nil
    collection.reveal(id.slot)
  }

  /// Restores the saved scroll position. Call it before cells are drawn, when the view has its
  /// size.
  func scrollToAwaitedOffset() {
    if contents.isLoaded, let offset = awaitedOffset.take() { collection.scrollOffset = offset }
  }

  private func applyPreferences(around pivot: Point? = nil) {
    collection.reorderingCadence = preferences.cadence
    var style = FlowStyle(
      arrangement: preferences.arrangement, cellSize: preferences.cellSize,
      captionHeight: geometry.captionHeight)
    style.isMirrored = isMirrored
    style.headingHeight = geometry.headingHeight
    guard style != layout.style else { return }
    let cursor = selection.cursor.flatMap { collection.frameInView(of: $0.slot) }?.center
    let staysAtTop = pivot == nil && collection.scrollOffset == 0
    let middle = Point(x: collection.width / 2, y: collection.height / 2)
    collection.changeLayout(keeping: pivot ?? cursor ?? middle) { layout.style = style }
    guard staysAtTop else { return }
    collection.scrollOffset = 0
    if cursor != nil, let id = selection.cursor { collection.reveal(id.slot) }
  }
}
