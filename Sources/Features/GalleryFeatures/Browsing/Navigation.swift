import DragDrop
import GalleryModel
import GalleryStore
import Observation
import Texts

/// Which source one window shows. It moves the selection and the viewport along with it.
@MainActor @Observable
package final class Navigation: ChangeSubscriber, SlotListObserver {
  package private(set) var contents: GalleryContents
  /// The gallery on screen, or the one to go back to from the trash or a search.
  package private(set) var home: GalleryID

  private let cache: ContentsCache
  private let galleries: GalleryIndex
  private let selection: SelectionModel
  private let viewport: GridViewport
  /// The pictures to reveal once the gallery has been read.
  @ObservationIgnored private var awaitedReveal: [PictureID]?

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
    contents.slots.addObserver(self)
  }

  package var source: Source { contents.source }

  package func show(_ source: Source) {
    guard source != contents.source else { return }
    contents.slots.removeObserver(self)
    contents = cache.contents(of: source)
    home = source.gallery ?? home
    awaitedReveal = nil
    viewport.show(contents)
    selection.start(over: contents)
    contents.slots.addObserver(self)
  }

  package func goHome() {
    show(.gallery(home))
  }

  /// Blank words go back to the gallery.
  package func search(_ words: String) {
    if words.trimmed.isEmpty { goHome() } else { show(.search(words.trimmed)) }
  }

  package func prepareSearch() {
    cache.prepareSearch()
  }

  /// Shows a gallery, selects pictures in it, and scrolls to show the first and as many others as fit.
  package func reveal(_ ids: [PictureID], in gallery: GalleryID) {
    show(.gallery(gallery))
    guard contents.isLoaded else {
      awaitedReveal = ids
      return
    }
    let present = contents.ordered(Set(ids))
    guard let first = present.first else { return }
    selection.value = Selection(present)
    if let last = present.last { viewport.reveal(last) }
    viewport.reveal(first)
  }

  /// Leaves a gallery that has been trashed.
  package func apply(_ changes: ChangeSet) {
    guard galleries[home] == nil, let first = galleries.live.first else { return }
    if source.gallery == nil { home = first.id } else { show(.gallery(first.id)) }
  }

  package func slotsDidChange() {
    if contents.isLoaded, let ids = awaitedReveal.take() { reveal(ids, in: home) }
  }
}
