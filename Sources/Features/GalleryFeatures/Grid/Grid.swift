import DragDrop
import FlowLayout
import GalleryModel
import Texts

/// One window's grid of pictures: which gallery it shows, what is selected, and what its commands do.
@MainActor
package final class Grid {
  package let session: LibrarySession
  package let collection: CollectionView
  /// The gallery, its emptiness, the selection or the rubber band has changed.
  package let didChange: ChangeSignal = ChangeSignal()
  /// Tells assistive technology what just happened.
  package var announce: @MainActor (String) -> Void = { _ in }

  package private(set) var contents: GalleryContents
  /// The gallery on screen, or the one to go back to from the trash or a search.
  package private(set) var home: GalleryID
  /// Opens a picture in the viewer.
  package var open: @MainActor (PictureID) -> Void = { _ in }
  package internal(set) var selection: Selection = Selection() {
    didSet {
      cursorPosition = selection.cursor.flatMap { contents.slots.position(of: $0.slot) } ?? 0
      if selection != oldValue { didChange.send() }
    }
  }

  var press: Press? {
    didSet { didChange.send() }
  }

  private let isMirrored: Bool
  private let lineHeight: Double
  private let layout: FlowLayout = FlowLayout()
  private lazy var dragSource: GridDragSource = GridDragSource(grid: self)
  private lazy var dropTarget: GridDropTarget = GridDropTarget(grid: self)
  /// Where the cursor was, so that it can stay there when its picture goes.
  private var cursorPosition: Int = 0
  private var awaitedReveal: [PictureID]?
  private var awaitedOffset: Double?
  /// Where each gallery was left.
  private var offsets: [GalleryID: Double] = [:]
  private var zoomPivot: Point?

  /// `lineHeight` is that of the desktop's text.
  package init(
    session: LibrarySession, gallery: GalleryID, isMirrored: Bool = false, lineHeight: Double = 18
  ) {
    self.isMirrored = isMirrored
    self.lineHeight = lineHeight
    self.session = session
    home = gallery
    contents = session.contents(of: .gallery(gallery))
    collection = CollectionView(slots: contents.slots, layout: layout, router: session.router)
    collection.dragDelegate = dragSource
    collection.dropDelegate = dropTarget
    observeContents()
    session.preferences.didChange.observe(self) { $0.applyPreferences() }
    session.didChange.observe(self) { $0.followGalleries() }
    applyPreferences()
  }

  package var isEmpty: Bool { contents.isLoaded && contents.slots.slots.isEmpty }

  package var homeScrollOffset: Double {
    contents.gallery == nil ? offsets[home] ?? 0 : collection.scrollOffset
  }

  package var captionHeight: Double { session.preferences.showsCaptions ? lineHeight + 8 : 0 }

  /// The selected picture, if there is exactly one.
  package var soleSelection: PictureID? { selection.ids.count == 1 ? selection.ids.first : nil }
  package var solePicture: Picture? { soleSelection.flatMap { session.details[$0] } }

  /// In display order.
  package var selectedIDs: [PictureID] { contents.ordered(selection.ids) }

  package func show(_ gallery: GalleryID) {
    show(.gallery(gallery))
  }

  /// Uses the moment before the first letter is typed.
  package func prepareSearch() {
    session.library.submit { library, _ in
      try library.prepareSearch()
    } then: { [session] result in
      if case .failure(let error) = result { session.details.didFail(error) }
    }
  }

  /// Blank words go back to the gallery.
  package func search(_ words: String) {
    show(words.trimmed.isEmpty ? .gallery(home) : .search(words.trimmed))
  }

  /// Scrolls there as soon as the gallery has been read and the view has its size.
  package func restore(scrollOffset: Double) {
    awaitedOffset = scrollOffset
  }

  package func show(_ scope: Scope) {
    guard scope != contents.scope else { return }
    collection.cancelKeyboardDrag()
    contents.slots.didChange.remove(self)
    if contents.gallery != nil { offsets[home] = collection.scrollOffset }
    contents = session.contents(of: scope)
    home = contents.gallery ?? home
    (selection, press, awaitedReveal, awaitedOffset) = (
      Selection(), nil, nil, contents.gallery.flatMap { offsets[$0] }
    )
    collection.slots = contents.slots
    observeContents()
    didChange.send()
  }

  /// Selects pictures, and scrolls to the first.
  package func reveal(_ ids: [PictureID], in gallery: GalleryID) {
    show(gallery)
    guard contents.isLoaded else {
      awaitedReveal = ids
      return
    }
    let present: [PictureID] = contents.ordered(Set(ids))
    guard let first = present.first else { return }
    awaitedOffset = nil
    selection = Selection(present)
    collection.reveal(first.slot)
  }

  /// To be called with the cells that are drawn, before they are.
  package func willDisplay(_ cells: [CollectionCell]) {
    if contents.isLoaded, let offset = awaitedOffset.take() { collection.scrollOffset = offset }
    let slots: [Slot] = cells.compactMap(\.slot)
    session.details.prefetch(slots.compactMap(\.id.picture))
    session.imports.prefer(slots.filter(\.isPlaceholder).compactMap(\.id.picture))
  }

  // MARK: Size

  /// Keeps the picture at `pivot`, or else the cursor's or the middle one, where it is.
  package func setCellSize(_ size: Double, around pivot: Point? = nil) {
    zoomPivot = pivot
    defer { zoomPivot = nil }
    session.preferences.cellSize = min(
      max(size, Preferences.cellSizes.lowerBound), Preferences.cellSizes.upperBound)
  }

  package func zoom(by factor: Double, around pivot: Point? = nil) {
    setCellSize(session.preferences.cellSize * factor, around: pivot)
  }

  private func applyPreferences() {
    collection.reorderingCadence = session.preferences.cadence
    var style = FlowStyle(
      arrangement: session.preferences.arrangement, cellSize: session.preferences.cellSize,
      captionHeight: captionHeight)
    style.isMirrored = isMirrored
    guard style != layout.style else { return }
    let cursor: Point? = selection.cursor.flatMap { collection.frameInView(of: $0.slot) }?.center
    let fallback = Point(
      x: collection.width / 2, y: collection.scrollOffset == 0 ? 0 : collection.height / 2)
    collection.changeLayout(keeping: zoomPivot ?? cursor ?? fallback) { layout.style = style }
  }

  // MARK: Following the data

  private func observeContents() {
    contents.slots.didChange.observe(self) { $0.contentsDidChange() }
  }

  private func followGalleries() {
    if session.gallery(home) == nil, let first = session.galleries.first {
      if contents.gallery == nil { home = first.id } else { show(first.id) }
    }
    didChange.send()
  }

  private func contentsDidChange() {
    if let ids = awaitedReveal, contents.isLoaded {
      awaitedReveal = nil
      reveal(ids, in: home)
    }
    forgetVanished()
    didChange.send()
  }

  private func forgetVanished() {
    guard selection != Selection() else { return }
    let slots: SlotList = contents.slots
    let named: Set<PictureID> = selection.ids.union(
      [selection.cursor, selection.anchor].compactMap { $0 })
    let present: Set<PictureID> =
      named.count < 16 ? named.filter { slots[$0.slot] != nil } : Set(contents.ordered(named))
    let successor: PictureID? = (slots.slots.dropFirst(cursorPosition).first ?? slots.slots.last)?
      .id.picture
    selection.keep(only: present, successor: successor)
  }
}
