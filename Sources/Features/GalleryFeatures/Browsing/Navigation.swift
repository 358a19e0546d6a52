import DragDrop
import GalleryModel
import GalleryStore
import Observation

/// Which source one window shows. It moves the selection and the viewport along with it.
@MainActor @Observable
package final class Navigation: ChangeSubscriber {
  package private(set) var contents: GalleryContents
  /// The gallery on screen, or the one to go back to. It is never a smart one.
  package private(set) var home: GalleryID
  /// Called when the window goes elsewhere, other than by `refine`.
  @ObservationIgnored var didLeave: @MainActor () -> Void = {}
  /// Has a gallery shown as a board from now on.
  @ObservationIgnored var showBoard: @MainActor (GalleryID) -> Void = { _ in }
  /// Unfolds the sections that hold these pictures, and then calls back.
  @ObservationIgnored var unfold:
    @MainActor ([PictureID], _ done: @escaping @MainActor () -> Void) -> Void = { _, _ in }

  private let cache: ContentsCache
  private let galleries: GalleryIndex
  private let selection: SelectionModel
  private let viewport: GridViewport
  /// Counts what has been shown or asked to be revealed, so that only the latest wish is carried out.
  @ObservationIgnored private var wishCount: Int = 0

  /// `selection` and `viewport` must start on the `home` gallery.
  init(
    home: GalleryID, cache: ContentsCache, galleries: GalleryIndex, selection: SelectionModel,
    viewport: GridViewport
  ) {
    self.home = home
    self.cache = cache
    self.galleries = galleries
    self.selection = selection
    self.viewport = viewport
    contents = selection.contents
  }

  package var source: Source { contents.source }

  package func show(_ source: Source) {
    guard source != contents.source else { return }
    change(to: cache.contents(of: source))
    didLeave()
  }

  /// Shows a gallery, smart or not.
  package func open(_ gallery: GalleryID) {
    show(galleries[gallery]?.isSmart == true ? .smart(gallery) : .gallery(gallery))
  }

  package func goHome() {
    show(.gallery(home))
  }

  /// Goes to the gallery, unless what is shown can take pictures.
  func goWherePicturesCanBeAdded() {
    if !source.acceptsDrops { goHome() }
  }

  /// Shows the results of another query. The cells stay until those are there.
  func refine(to source: Source) {
    guard source != contents.source else { return }
    let new = cache.contents(of: source)
    if !new.isLoaded, source.gallery == contents.source.gallery { new.borrowCells(of: contents) }
    change(to: new)
  }

  /// Shows the next weaker matches of a subject, until the query changes.
  package func showMore() {
    cache.widen(contents)
  }

  func prepareSearch(everywhere: Bool) {
    cache.prepareSearch(filtering: everywhere ? nil : source.gallery)
  }

  /// Shows a gallery, selects pictures in it, and scrolls to show the first and as many others as
  /// fit. Neither a filter nor a folded section hides them.
  package func reveal(_ ids: [PictureID], in gallery: GalleryID) {
    if source.anyGallery != gallery { open(gallery) }
    if source.isFiltered { cache.keep(ids, in: contents) }
    whenCurrent { [self] in
      guard select(ids) < ids.count, contents.sections.contains(where: \.isFolded) else { return }
      let wish = wishCount
      unfold(ids) { [self] in
        if wish == wishCount { whenCurrent { [self] in select(ids) } }
      }
    }
  }

  /// Shows what an undo has changed: among the results on screen if it is there, or else in its gallery.
  func reveal(_ focus: Focus) {
    if focus.isAboutBoard { showBoard(focus.gallery) }
    if let section = focus.section, source.gallery == focus.gallery || !source.mergesCopies {
      if source.gallery != focus.gallery { open(focus.gallery) }
      return reveal(section)
    }
    guard source.mergesCopies else { return reveal(focus.pictures, in: focus.gallery) }
    whenCurrent { [self] in
      if select(focus.pictures) == 0, !focus.isAboutMarks {
        reveal(focus.pictures, in: focus.gallery)
      }
    }
  }

  /// Puts the cursor on a heading of the gallery on screen.
  func reveal(_ section: SectionID) {
    whenCurrent { [self] in
      guard contents.outline[section] != nil else { return }
      selection.focus(on: section)
      viewport.collection.reveal(section.slot)
    }
  }

  /// Leaves a gallery that has been trashed.
  package func apply(_ changes: ChangeSet) {
    let isSourceGone = source.anyGallery.map { galleries[$0] == nil } ?? false
    guard isSourceGone || galleries[home] == nil else { return }
    guard let next = galleries[home] ?? galleries.containers.first else { return }
    home = next.id
    if isSourceGone { goHome() }
  }

  private func change(to new: GalleryContents) {
    contents = new
    home = new.source.gallery ?? home
    wishCount += 1
    viewport.show(new)
    selection.start(over: new)
  }

  private func whenCurrent(_ work: @escaping @MainActor () -> Void) {
    wishCount += 1
    cache.whenCurrent(contents) { [weak self, wish = wishCount] in
      if self?.wishCount == wish { work() }
    }
  }

  /// Returns how many of the pictures are there.
  @discardableResult
  private func select(_ ids: [PictureID]) -> Int {
    let present = contents.ordered(PictureSet(ids))
    guard let first = present.first, let last = present.last else { return 0 }
    selection.value = Selection(present)
    viewport.reveal(last)
    viewport.reveal(first)
    return present.count
  }
}
