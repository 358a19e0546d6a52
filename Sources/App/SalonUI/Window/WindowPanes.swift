import GalleryFeatures
import GalleryModel
import GtkBridge
import Scheduling

/// How a window's views lie beside and over each other: the header bar, the sidebar, the grid or the
/// viewer, and the details.
@MainActor
final class WindowPanes {
  /// The views that it arranges.
  struct Views {
    let header: WindowHeader
    let banner: DisplacementBanner
    let sidebar: Sidebar
    let grid: GridView
    let search: SearchBar
    let trashedGalleries: TrashedGalleries
    let details: DetailsPanel
    let shelf: ShelfView
    let progress: [ProgressPill]
    /// Called when the viewer is first opened.
    let makeViewer: @MainActor () -> ViewerView
  }

  let root: Widget
  let notices: NoticePresenter
  /// Whether the sidebar shows when there is room for it.
  private(set) var wantsSidebar: Bool

  private unowned let window: Window
  private let views: Views
  private let navigation: Navigation
  private let viewer: Viewer
  private let shelf: Shelf
  private let trashActions: Widget = WindowPanes.makeTrashActions()
  private let shelfActions: Widget = WindowPanes.makeShelfActions()
  /// The grid with the bars above it.
  private let gridPage: Stack
  /// Holds the grid's page and the viewer, of which one is visible.
  private let pages: Stack
  private let sidebarSplit: SplitView
  private let detailsSplit: SplitView
  private var viewerView: ViewerView?
  private var reaction: Reaction?

  var grid: GridView { views.grid }

  init(
    _ views: Views, in window: Window, navigation: Navigation, viewer: Viewer, shelf: Shelf,
    wantsSidebar: Bool
  ) {
    self.views = views
    self.window = window
    self.navigation = navigation
    self.viewer = viewer
    self.shelf = shelf
    self.wantsSidebar = wantsSidebar
    let pills = Stack(.vertical, views.progress.map(\.root)).aligned(.center, .start)
    let gridArea = Overlay(views.grid.root, [pills]).styled("gallery").expanding(vertically: true)
    gridPage = Stack(
      .vertical,
      [views.search.root, trashActions, shelfActions, views.trashedGalleries.root, gridArea]
    )
    .expanding(vertically: true)
    pages = Stack(.vertical, [gridPage]).sized(width: 340).expanding(horizontally: true)
    notices = NoticePresenter(in: window, over: pages)
    // The shelf lies outside the toasts' overlay, which is the grid's drop target.
    let content = Overlay(notices.root, [views.shelf.root])
    detailsSplit = SplitView(panel: views.details.root, content: content, isAtEnd: true)
    sidebarSplit = SplitView(panel: views.sidebar.root, content: detailsSplit).expanding(
      vertically: true)
    detailsSplit.showsPanel = false
    sidebarSplit.showsPanel = wantsSidebar
    root = Stack(.vertical, [views.header.root, views.banner.root, sidebarSplit])

    views.banner.didAppear = { [notices] text in
      // An earlier toast may say that everything is saved.
      notices.root.dismissTransient()
      notices.announcer.announce(text)
    }
    views.sidebar.didChoose = { [weak self] in self?.didChooseGallery() }
    views.sidebar.didFinishTyping = { [weak self] in self?.focusPictures() }
    views.details.didFinishTyping = { [weak self] in self?.focusPictures() }
    FocusKeeper.watch(window) { [weak self] in self?.focusPictures() }
    // Folding is reported while GTK lays the window out, when no widget may change.
    sidebarSplit.onFold { [weak self] in Task { self?.followWidth() } }
    window.onFullScreenChange { [weak self] in self?.followWidth() }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  func toggleSidebar() {
    sidebarSplit.showsPanel.toggle()
    if !sidebarSplit.showsPanel, views.sidebar.root.hasFocusWithin { focusPictures() }
    if !sidebarSplit.isFolded { wantsSidebar = sidebarSplit.showsPanel }
  }

  func showSidebar() {
    sidebarSplit.showsPanel = true
  }

  func toggleDetails() {
    detailsSplit.showsPanel.toggle()
    if !detailsSplit.showsPanel, views.details.root.hasFocusWithin { focusPictures() }
  }

  func openSearch() {
    closeViewer()
    views.search.open()
  }

  func rename(_ gallery: GalleryID) {
    closeViewer()
    showSidebar()
    views.sidebar.rename(gallery)
  }

  func nameNewGallery() {
    closeViewer()
    showSidebar()
    views.sidebar.newGallery.askForName()
  }

  /// Opens the shelf, or leaves it if it is open.
  func toggleShelf() {
    closeViewer()
    if navigation.source == .shelf { navigation.goHome() } else { navigation.show(.shelf) }
    grid.grabFocus()
  }

  /// Out of the viewer, or else out of full screen, a search, the shelf and the trash.
  func goBack() {
    guard viewer.current == nil else { return closeViewer() }
    window.isFullScreen = false
    views.search.close()
    navigation.goHome()
    grid.grabFocus()
  }

  private static func makeTrashActions() -> Widget {
    let empty = Button(WindowAction.emptyTrash.plainTitle, action: WindowAction.emptyTrash.name)
    empty.styled("destructive-action").aligned(.end, .center).expanding(horizontally: true)
    let delete = Button(icon: "edit-delete-symbolic", .deleteForever)
    return Stack(.horizontal, spacing: 6, [Button(.restore), delete, empty]).styled(
      "source-actions")
  }

  private static func makeShelfActions() -> Widget {
    let clear = Button(.clearShelf).aligned(.end, .center).expanding(horizontally: true)
    return Stack(.horizontal, spacing: 6, [Button(.unshelve), clear]).styled("source-actions")
  }

  private func focusPictures() {
    if gridPage.isVisible { grid.grabFocus() } else { viewerView?.root.grabFocus() }
  }

  /// The grid's page comes back at once, so that the caller can put the focus in it.
  private func closeViewer() {
    viewer.close()
    update()
  }

  private func didChooseGallery() {
    closeViewer()
    if sidebarSplit.isFolded { sidebarSplit.showsPanel = false }
    // With the focus on the row, Delete would take the whole gallery, and not what is seen selected.
    grid.grabFocus()
  }

  private func followWidth() {
    sidebarSplit.showsPanel = wantsSidebar && !sidebarSplit.isFolded && !window.isFullScreen
    views.header.setNarrow(sidebarSplit.isFolded)
    update()
  }

  private func update() {
    let isViewing = viewer.current != nil
    if isViewing == gridPage.isVisible { showViewer(isViewing) }
    views.header.root.isVisible = !(isViewing && window.isFullScreen)
    trashActions.isVisible = navigation.source.holdsTrash
    shelfActions.isVisible = navigation.source == .shelf
    let gridCorner: NoticePresenter.Corner =
      shelf.count > 0 && navigation.source != .shelf ? .pile : .empty
    notices.corner = isViewing ? .viewerControls : gridCorner
  }

  private func showViewer(_ isShown: Bool) {
    gridPage.isVisible = !isShown
    notices.root.dismissTransient()
    if isShown, viewerView == nil {
      let view = views.makeViewer()
      pages.append(view.root.expanding(vertically: true))
      viewerView = view
    }
    viewerView?.root.isVisible = isShown
    if isShown {
      viewerView?.present()
    } else {
      window.isFullScreen = false
      grid.grabFocus()
    }
  }
}
