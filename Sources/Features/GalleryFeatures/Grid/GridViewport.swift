import DragDrop
import FlowLayout
import GalleryModel
import Scheduling

/// A view that can take the grid's place, and then shows the same pictures elsewhere.
@MainActor
protocol GridStandIn: AnyObject {
  var isStandingIn: Bool { get }
  func frameInView(of slot: SlotID) -> Rect?
  func reveal(_ id: PictureID)
}

/// The grid's layout and scrolling: it sizes the cells by the preferences, and remembers where each
/// gallery was left.
@MainActor
package final class GridViewport {
  package let collection: CollectionView
  /// The height of a line of the desktop's text, which captions need.
  package var lineHeight: Double = 18 {
    didSet { applyPreferences() }
  }

  weak var standIn: (any GridStandIn)?

  private let selection: SelectionModel
  private let preferences: Preferences
  let isMirrored: Bool
  /// A filmstrip has one column of small cells, whatever the preferences say.
  let isFilmstrip: Bool
  private let layout: FlowLayout = FlowLayout()
  private(set) var contents: GalleryContents
  private var offsets: [Source: Double] = [:]
  /// Where to scroll once the gallery has been read and the view has its size.
  private var awaitedOffset: Double?
  private var preferencesReaction: Reaction?

  init(
    contents: GalleryContents, selection: SelectionModel, preferences: Preferences,
    router: DragDropRouter, isMirrored: Bool, isFilmstrip: Bool = false
  ) {
    self.isFilmstrip = isFilmstrip
    self.contents = contents
    self.selection = selection
    self.preferences = preferences
    self.isMirrored = isMirrored
    // The last row can be scrolled clear of the shelf, which appears in every drag.
    layout.bottomInset = isFilmstrip ? 0 : ShelfPile.side + 6
    collection = CollectionView(slots: contents.slots, layout: layout, router: router)
    preferencesReaction = Reaction { [weak self] in self?.applyPreferences() }
  }

  package var geometry: CellGeometry {
    let hasCaptions = showsPages || (preferences.showsCaptions && !isFilmstrip)
    let lines: Double = showsFileFacts ? 3 : hasCaptions ? 1 : 0
    return CellGeometry(
      captionHeight: lines == 0 ? 0 : lines * lineHeight + 8,
      headingHeight: max(lineHeight + 18, 36),
      isPage: showsPages)
  }

  /// Duplicates are told apart by their sizes and sources.
  var showsFileFacts: Bool { contents.source == .duplicates && !isFilmstrip }

  /// Only a whole gallery is a book, so all else is shown in rows.
  var showsPages: Bool {
    preferences.arrangement == .spreads && !isFilmstrip && contents.source.isWholeGallery
  }

  /// Nil unless the cell is a page of the spreads.
  func pageNumber(of cell: CollectionCell) -> Int? {
    layout.style.arrangement == .spreads ? layout.pageNumber(at: cell.index) : nil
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
    awaitedOffset = isFilmstrip ? nil : offsets[new.source]
    collection.slots = new.slots
    if layout.style != style { layout.style = style }
  }

  func reveal(_ id: PictureID) {
    awaitedOffset = nil
    collection.reveal(id.slot)
    if standIn?.isStandingIn == true { standIn?.reveal(id) }
  }

  /// Where a cell is, or what stands for it on the board. Nil if it is out of view.
  func frameInView(of slot: SlotID) -> Rect? {
    standIn?.isStandingIn == true
      ? standIn?.frameInView(of: slot) : collection.frameInView(of: slot)
  }

  /// The layout that a board starts from. Spreads are no places of pictures, but of pages.
  var boardStyle: FlowStyle {
    var style = style
    if style.arrangement == .spreads { style.arrangement = .justified }
    return style
  }

  /// Restores the saved scroll position. Call it before cells are drawn, when the view has its
  /// size.
  func scrollToAwaitedOffset() {
    guard let offset = awaitedOffset,
      contents.isLoaded || offset < collection.contentHeight - collection.height
    else { return }
    awaitedOffset = nil
    collection.scrollOffset = offset
  }

  private var style: FlowStyle {
    var style = FlowStyle(
      arrangement: preferences.arrangement, cellSize: preferences.cellSize,
      captionHeight: geometry.captionHeight)
    if isFilmstrip {
      style = FlowStyle(arrangement: .equalWidth, cellSize: Filmstrip.width, spacing: 8, margin: 10)
    } else if showsPages {
      style.pageRatio = usualRatio
      style.hiddenPages = contents.outline.entries.map(\.hiddenCount)
    } else if style.arrangement == .spreads {
      style.arrangement = .justified
    }
    style.isMirrored = isMirrored
    style.headingHeight = geometry.headingHeight
    return style
  }

  /// The median shape of the first pictures, so that a cover or a fold-out does not decide the pages'.
  private var usualRatio: Double {
    let ratios = contents.slots.slots.prefix(200).filter { !$0.isPlaceholder }.map(\.aspectRatio)
      .sorted()
    return ratios.isEmpty
      ? FlowStyle().pageRatio : min(max(Double(ratios[(ratios.count - 1) / 2]), 0.5), 2)
  }

  private func applyPreferences(around pivot: Point? = nil) {
    collection.reorderingCadence = preferences.cadence
    // Reading this makes the reaction follow the window to another gallery.
    if preferences.arrangement == .spreads { _ = selection.contents }
    let style = style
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
