import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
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
    let pictures: GalleryPictures
    let findBar: FindBar
    let analysis: AnalysisBanner
    let prompt: PromptCard
    let trashedGalleries: TrashedGalleries
    let details: DetailsPanel
    let shelf: ShelfView
    let progress: [ProgressPill]
    let viewer: ViewerHost
  }

  let root: Widget
  let notices: NoticePresenter
  let layout: WindowLayout
  /// Whether the sidebar shows when there is room for it.
  private(set) var wantsSidebar: Bool

  private unowned let window: Window
  private let views: Views
  private let navigation: Navigation
  private let viewer: Viewer
  private let finding: Finding
  private let selection: SelectionModel
  private let availability: Availability
  private let shelf: Shelf
  private let dropHint: DropHint
  private let hintLabel: Label = Label().wrapping(centered: true).styled("osd", "drop-hint")
    .aligned(.center, .end).ignoringPointer()
  private var selectionBar: SelectionBar?
  private let trashActions: Widget = WindowPanes.makeTrashActions()
  private let shelfActions: Widget = WindowPanes.makeShelfActions()
  private let duplicateActions: Widget = WindowPanes.makeDuplicateActions()
  private let findArea: Stack
  /// The grid with the bars above it.
  private let gridPage: Stack
  /// Holds the grid's page and the viewer, of which one is visible.
  private let pages: Stack
  private let sidebarSplit: SplitView
  private let detailsSplit: SplitView
  private let sidebarPane: Stack
  private let mainPane: Stack
  private let transition: ViewerTransition
  private let viewing: ViewerModel
  private let preferences: Preferences
  private let isPresenting: @MainActor () -> Bool
  private var reaction: Reaction?

  var grid: GridView { views.pictures.grid }
  var findBar: FindBar { views.findBar }

  init(
    _ views: Views, in window: Window, model: WindowModel, layout: WindowLayout,
    router: DragDropRouter, bridge: DragDropBridge, preferences: Preferences
  ) {
    self.preferences = preferences
    viewing = model.viewing
    isPresenting = { [slideshow = model.slideshow] in slideshow.isRunning }
    self.views = views
    self.window = window
    self.layout = layout
    navigation = model.navigation
    viewer = model.viewer
    finding = model.finding
    selection = model.selection
    availability = model.availability
    shelf = model.pile.shelf
    dropHint = model.dropHint
    wantsSidebar = layout.showsSidebar
    let pills = Stack(.vertical, views.progress.map(\.root)).aligned(.center, .start)
    let gridArea = Overlay(views.pictures.root, [pills]).styled("gallery").expanding(
      vertically: true)
    gridPage = Stack(
      .vertical,
      [trashActions, shelfActions, duplicateActions, views.trashedGalleries.root, gridArea]
    )
    .expanding(vertically: true)
    pages = Stack(.vertical, [gridPage, views.viewer.root]).sized(width: 300).expanding(
      horizontally: true)
    notices = NoticePresenter(in: window, over: pages, bridge: bridge)
    // The shelf and the search field lie outside the toasts' overlay, which is the grid's drop target.
    findArea = Stack(.vertical, [views.findBar.root, views.analysis.root])
    let content = Overlay(
      Stack(.vertical, [findArea, notices.root.expanding(vertically: true)]),
      [views.shelf.root, views.prompt.root])
    views.prompt.surroundings = (notices.root, views.pictures.root)
    detailsSplit = SplitView(panel: views.details.root, content: content, isAtEnd: true)
    sidebarPane = Stack(.vertical, [views.header.overSidebar, views.sidebar.root]).styled(
      "sidebar-pane", "background"
    ).sized(width: 230).expanding(horizontally: false)
    mainPane = Stack(
      .vertical, [views.header.root, views.banner.root, detailsSplit.expanding(vertically: true)]
    ).styled("main-pane")
    sidebarSplit = SplitView(panel: sidebarPane, content: mainPane)
    detailsSplit.showsPanel = false
    sidebarSplit.showsPanel = wantsSidebar
    transition = ViewerTransition(over: sidebarSplit)
    root = Overlay(sidebarSplit, [hintLabel, transition.layer])

    let bar = SelectionBar(selection: selection, router: router) { [weak self] in
      self?.wantsSelectionBar ?? false
    }
    gridArea.add(layer: bar.root)
    selectionBar = bar
    views.banner.didAppear = { [notices] text in
      // An earlier toast may say that everything is saved.
      notices.root.dismissTransient()
      notices.announcer.announce(text)
    }
    views.sidebar.didChoose = { [weak self] in self?.didChooseGallery() }
    views.sidebar.didFinishTyping = { [weak self] in self?.focusPictures() }
    views.details.didFinishTyping = { [weak self] in self?.leaveDetails() }
    views.prompt.didFinish = { [weak self] in self?.focusPictures() }
    views.findBar.didLeave = { [weak self] in self?.focusPictures() }
    for split in [sidebarSplit, detailsSplit] {
      split.onPanelChange { [weak self] in self?.notePanels() }
    }
    window.onResize { layout.follow(width: $0) }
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
    if viewer.current == nil { sidebarSplit.showsPanel = true }
  }

  func toggleDetails() {
    detailsSplit.showsPanel.toggle()
    if !detailsSplit.showsPanel, views.details.root.hasFocusWithin { focusPictures() }
  }

  func editNote() {
    detailsSplit.showsPanel = true
    views.details.focusNote()
  }

  /// Opens the bar, or closes it if it is open for this very purpose.
  func toggleFindBar(everywhere: Bool) {
    guard finding.isOpen, finding.searchesEverywhere == everywhere else {
      return openFindBar(everywhere: everywhere)
    }
    finding.close()
    focusPictures()
  }

  func openFindBar(everywhere: Bool) {
    closeViewer()
    sidebarSplit.uncoverContent()
    finding.open(everywhere: everywhere)
    findBar.beginEditing()
  }

  func editQuery(of gallery: GalleryID) {
    didChooseGallery()
    finding.editQuery(of: gallery)
    findBar.beginEditing(selectingAll: false)
  }

  func renameSelectedRow() {
    closeViewer()
    showSidebar()
    views.sidebar.renameSelectedRow()
  }

  func rename(_ gallery: GalleryID) {
    closeViewer()
    showSidebar()
    views.sidebar.rename(gallery)
  }

  func nameNewGallery(in parent: GalleryID? = nil) {
    closeViewer()
    showSidebar()
    views.sidebar.newGallery.askForName(in: parent)
  }

  /// Opens the shelf or the duplicates, or leaves them if they are open.
  func toggle(_ source: Source) {
    didChooseGallery()
    if navigation.source == source { navigation.goHome() } else { navigation.show(source) }
  }

  /// Out of a panel that lies over the pictures, a tool or the viewer, or else out of full screen,
  /// a search or a filter, the shelf and the trash.
  func goBack() {
    if let split = [sidebarSplit, detailsSplit].first(where: { $0.isFolded && $0.showsPanel }) {
      split.showsPanel = false
      return focusPictures()
    }
    if viewing.input.hasTool {
      viewing.input.putToolsAway()
      return focusPictures()
    }
    guard viewer.current == nil else { return closeViewer() }
    window.isFullScreen = false
    if finding.isOpen { finding.close() } else if !navigation.source.isPlace { navigation.goHome() }
    views.pictures.grabFocus()
  }

  private static func makeTrashActions() -> Widget {
    let empty = Button(WindowAction.emptyTrash.plainTitle, action: WindowAction.emptyTrash.name)
    empty.aligned(.end, .center).expanding(horizontally: true)
    let delete = Button(
      WindowAction.deleteForever.plainTitle, action: WindowAction.deleteForever.name)
    let buttons = Stack(.horizontal, spacing: 6, [Button(.restore), delete, empty]).styled(
      "source-actions")
    return ScrolledWindow(buttons).sideways()
  }

  private static func makeShelfActions() -> Widget {
    let clear = Button(.clearShelf).aligned(.end, .center).expanding(horizontally: true)
    return Stack(.horizontal, spacing: 6, [Button(.unshelve), clear]).styled("source-actions")
  }

  private static func makeDuplicateActions() -> Widget {
    let help = Label(
      tr("The one you keep gets the others’ places, tags and stars."))
    help.ellipsized().yielding().leading().styled("dim-label").expanding(horizontally: true)
    return Stack(.horizontal, spacing: 6, [help, Button(.compare), Button(.keep)]).styled(
      "source-actions")
  }

  func focusPictures() {
    if gridPage.isVisible { views.pictures.grabFocus() } else { views.viewer.view?.grabFocus() }
  }

  /// The grid's page comes back at once, so that the caller can put the focus in it.
  private func closeViewer() {
    viewer.close()
    update()
  }

  /// While the panel lies over the pictures, they cannot take the focus.
  private func leaveDetails() {
    detailsSplit.uncoverContent()
    focusPictures()
  }

  private func didChooseGallery() {
    closeViewer()
    sidebarSplit.uncoverContent()
    // With the focus on the row, Delete would take the whole gallery, and not what is seen selected.
    views.pictures.grabFocus()
  }

  private func followWidth() {
    sidebarSplit.showsPanel = wantsSidebar && !sidebarSplit.isFolded && !window.isFullScreen

    update()
  }

  private var wantsSelectionBar: Bool { selection.count > 1 && !navigation.source.holdsTrash }

  private func notePanels() {
    layout.showsSidebar = sidebarSplit.showsPanel
    layout.showsDetails = detailsSplit.showsPanel
  }

  private func update() {
    let isViewing = viewer.current != nil
    if isViewing == gridPage.isVisible { showViewer(isViewing) }
    views.header.root.isVisible = !(isViewing && window.isFullScreen)
    let hasRoom = !layout.isNarrow && !window.isFullScreen
    views.viewer.view?.filmstrip?.root.isVisible =
      preferences.showsFilmstrip && hasRoom && viewer.comparison == nil
    trashActions.isVisible = availability.meets(.filledTrash)
    shelfActions.isVisible = navigation.source == .shelf

    duplicateActions.isVisible = navigation.source == .duplicates && availability.meets(.pictures)
    let gridCorner: NoticePresenter.Corner =
      shelf.count > 0 && navigation.source != .shelf ? .pile : .empty
    notices.corner = isViewing ? .viewerControls : gridCorner
    notices.isAboveBar = wantsSelectionBar
    views.shelf.root.setStyle(
      "above-bar", wantsSelectionBar && (layout.isNarrow || layout.showsDetails))
    hintLabel.text = dropHint.text ?? ""
    // The hint stands where toasts do.
    if dropHint.text != nil, !hintLabel.isVisible { notices.root.dismissTransient() }
    hintLabel.isVisible = dropHint.text != nil
  }

  /// The viewer takes the whole window, so the sidebar gives way too.
  private func showViewer(_ isShown: Bool) {
    notices.root.dismissTransient()
    if isShown {
      views.viewer.open(through: transition)
    } else {
      views.viewer.close(through: transition)
    }
    gridPage.isVisible = !isShown
    findArea.isVisible = !isShown
    sidebarPane.isVisible = !isShown
    for pane in [mainPane, sidebarSplit] { pane.setStyle("dark-pane", isShown) }
    guard !isShown else { return }
    if !isPresenting() { window.isFullScreen = false }
    views.pictures.grabFocus()
  }
}
