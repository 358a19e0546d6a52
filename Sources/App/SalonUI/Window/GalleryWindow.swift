import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// A window: the header bar with the trash, the sidebar, the grid or the viewer, and the details.
@MainActor
final class GalleryWindow {
  let window: Window
  let grid: Grid
  let viewer: Viewer
  let gridView: GridView
  let sidebar: Sidebar
  let search: SearchBar
  let notices: NoticePresenter
  unowned let salon: SalonApplication

  private let title: WindowTitle = WindowTitle()
  private let details: DetailsPanel
  private let progress: [ProgressPill]
  private let dragLayer: Canvas
  /// The grid with what lies around it.
  private let gridPage: Stack
  private let pages: Stack
  private let sidebarSplit: SplitView
  private let detailsSplit: SplitView
  private let back: Button = Button(icon: "go-previous-symbolic", name: tr("Back"), action: "back")
  /// The first to go when the window is narrow. The main menu has them too.
  private let extras: [Widget] = [
    Button(icon: "document-properties-symbolic", name: tr("Details"), action: "details"),
    Button(icon: "system-search-symbolic", name: tr("Search"), action: "search"),
  ]
  private let dropArea: Overlay
  private var wantsSidebar: Bool
  private var viewerView: ViewerView?
  private var header: HeaderBar?
  private var parts:
    (commands: WindowCommands, addMenu: Widget, trash: TrashZone, bars: RecentlyDeletedBars)?

  init(of salon: SalonApplication, gallery: GalleryID) {
    self.salon = salon
    let state: WindowState = salon.session.preferences.window
    window = Window(
      of: salon.application, width: min(max(state.width ?? 1180, 360), 8000),
      height: min(max(state.height ?? 780, 300), 8000))
    window.sized(width: 360, height: 300).isMaximized = state.isMaximized ?? false
    grid = Grid(
      session: salon.session, gallery: gallery, isMirrored: Application.isMirrored,
      lineHeight: window.lineHeight)
    if state.gallery == gallery.rawValue { grid.restore(scrollOffset: state.scrollOffset ?? 0) }
    viewer = Viewer(grid: grid)
    gridView = GridView(grid: grid, textures: salon.textures, bridge: salon.bridge)
    sidebar = Sidebar(grid: grid, textures: salon.textures, bridge: salon.bridge)
    search = SearchBar(grid: grid)
    details = DetailsPanel(grid: grid)
    let (imports, exports): (ImportCoordinator, Exports) = (
      salon.session.imports, salon.session.exports
    )
    progress = [
      ProgressPill(
        { tr("Adding \($0) of \($1)") }, changes: imports.progressDidChange,
        cancel: imports.cancelAll, progress: { imports.progress }),
      ProgressPill(
        { tr("Exporting \($0) of \($1)") }, changes: exports.progressDidChange,
        cancel: exports.cancel, progress: { exports.progress }),
    ]
    dragLayer = salon.bridge.makeLayer(for: window)
    wantsSidebar = state.showsSidebar ?? true

    dropArea = Overlay(
      gridView.root, [Stack(.vertical, progress.map(\.root)).aligned(.center, .start)]
    ).styled("gallery").expanding(vertically: true)
    gridPage = Stack(.vertical).expanding(vertically: true)
    pages = Stack(.vertical, [gridPage]).sized(width: 340).expanding(horizontally: true)
    notices = NoticePresenter(in: window, over: pages)
    detailsSplit = SplitView(panel: details.root, content: notices.root, isAtEnd: true)
    sidebarSplit = SplitView(panel: sidebar.root, content: detailsSplit).expanding(vertically: true)
    (detailsSplit.showsPanel, sidebarSplit.showsPanel) = (false, wantsSidebar)
    for button in extras { button.isVisible = window.size.width >= 570 }
    assemble()
    connect()
    update()
    gridView.grabFocus()
  }

  func toggleSidebar() {
    sidebarSplit.showsPanel.toggle()
    if !sidebarSplit.isFolded { wantsSidebar = sidebarSplit.showsPanel }
  }

  func toggleDetails() {
    detailsSplit.showsPanel.toggle()
  }

  func rename(_ gallery: GalleryID) {
    viewer.close()
    sidebarSplit.showsPanel = true
    sidebar.rename(gallery)
  }

  /// Out of full screen, the viewer, a search or the trash.
  func goBack() {
    if viewer.current != nil { return viewer.close() }
    window.isFullScreen = false
    search.close()
    grid.show(grid.home)
    gridView.grabFocus()
  }

  private func toggleTrash() {
    grid.show(grid.contents.scope == .trash ? .gallery(grid.home) : .trash)
    gridView.grabFocus()
  }

  private func assemble() {
    let commands = WindowCommands(for: self)
    let menus = WindowMenus(commands: commands, grid: grid)
    let trash = TrashZone(in: window, session: salon.session, bridge: salon.bridge) {
      [weak self] in self?.toggleTrash()
    }
    let bars = RecentlyDeletedBars(grid: grid) { [weak commands] in
      commands?.confirmDeleting($0)
    }
    let addMenu: Widget = menus.addMenu()
    let header = HeaderBar(
      start: [
        Button(icon: "sidebar-show-symbolic", name: tr("Galleries"), action: "sidebar"), back,
        addMenu,
      ], title: title,
      end: [menus.mainMenu(), trash.root] + extras)
    gridPage.setChildren([search.root, bars.actions, bars.galleries, dropArea])
    window.setContent(
      Overlay(Stack(.vertical, [header, sidebarSplit]), [notices.announcer, dragLayer]))
    (parts, self.header) = ((commands, addMenu, trash, bars), header)
    gridView.menu = menus.pictureMenu
    sidebar.menu = menus.galleryMenu
  }

  private func connect() {
    // Around the toasts, so that neither they nor the empty page are holes in the target.
    salon.bridge.attach(grid.collection.dropInteraction, to: notices.root, view: gridView.viewport)

    grid.announce = { [notices] in notices.announcer.announce($0) }
    search.didLeave = { [weak self] in self?.gridView.grabFocus() }
    sidebar.didChoose = { [weak self] in
      self?.viewer.close()
      if self?.sidebarSplit.isFolded == true { self?.sidebarSplit.showsPanel = false }
    }
    sidebarSplit.onFold { [weak self] in
      // Not while GTK is laying the window out.
      Task { self?.followFolding() }
    }
    for signal in [grid.didChange, viewer.didChange, grid.session.details.didChange] {
      signal.observe(self) { $0.update() }
    }
    window.onFullScreenChange { [weak self] in self?.followFolding() }
    window.onActivation { [weak self] in if let self { salon.windowDidActivate(self) } }
    window.onClose { [weak self] in
      self.map { $0.salon.windowMayClose($0) } ?? true
    } _: { [weak self] in
      guard let self else { return }
      saveState()
      viewer.close()
      salon.windowWillClose(self)
    }
  }

  private func followFolding() {
    sidebarSplit.showsPanel = wantsSidebar && !sidebarSplit.isFolded && !window.isFullScreen
    for button in extras { button.isVisible = !sidebarSplit.isFolded }
    update()
  }

  private func saveState() {
    var state = WindowState()
    (state.width, state.height) = (window.size.width, window.size.height)
    (state.isMaximized, state.showsSidebar, state.gallery) = (
      window.isMaximized, wantsSidebar, grid.home.rawValue
    )
    state.scrollOffset = grid.homeScrollOffset
    grid.session.preferences.window = state
  }

  private func update() {
    let isViewing: Bool = viewer.current != nil
    if isViewing == gridPage.isVisible { showViewer(isViewing) }
    back.isVisible = isViewing || grid.contents.gallery == nil
    parts?.addMenu.isVisible = !back.isVisible
    header?.isVisible = !(isViewing && window.isFullScreen)
    let heading: (title: String, subtitle: String) = viewer.heading ?? grid.heading
    title.set(title: heading.title, subtitle: heading.subtitle)
    window.setTitle("\(heading.title) – Salon")
  }

  private func showViewer(_ isShown: Bool) {
    gridPage.isVisible = !isShown
    notices.root.dismissTransient()
    if isShown, viewerView == nil {
      let view = ViewerView(
        viewer: viewer, thumbnails: salon.textures, bridge: salon.bridge)
      pages.append(view.root.expanding(vertically: true))
      viewerView = view
    }
    viewerView?.root.isVisible = isShown
    guard !isShown else { return viewerView?.present() ?? () }
    window.isFullScreen = false
    gridView.grabFocus()
  }
}
