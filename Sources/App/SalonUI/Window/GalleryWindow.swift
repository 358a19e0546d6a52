import GalleryFeatures
import GalleryModel
import GtkBridge
import Imaging
import Importing
import Scheduling

/// One window: where its views are made, and each is given the parts of the model that it uses.
@MainActor
final class GalleryWindow {
  /// What all windows share.
  struct Shared {
    let application: Application
    let bridge: DragDropBridge
    let clipboard: Clipboard
    let textures: ThumbnailTextures
    let decoders: DecoderPool

    @MainActor
    func sources(of library: LibraryModel) -> PictureSources {
      PictureSources(thumbnails: textures, location: library.location, decoders: decoders)
    }
  }

  let window: Window
  let model: WindowModel

  private let preferences: Preferences
  private let panes: WindowPanes
  private let presentation: PresentationHost
  private let clipboard: Clipboard

  private let performer: ActionPerformer
  private var actions: ActionInstaller?
  private var messagesReaction: Reaction?

  init(model: WindowModel, library: LibraryModel, shared: Shared, host: any WindowHost) {
    self.model = model
    preferences = library.preferences
    let state = preferences.window
    window = Window(
      of: shared.application, width: min(max(state.width ?? 1180, 360), 8000),
      height: min(max(state.height ?? 780, 300), 8000))
    window.sized(width: 360, height: 300).isMaximized = state.isMaximized ?? false
    window.followLineHeight { [weak viewport = model.viewport] in viewport?.lineHeight = $0 }
    if state.gallery == model.navigation.home.rawValue {
      model.viewport.restore(scrollOffset: state.scrollOffset ?? 0)
    }

    let dialogs = WindowDialogs(
      window: window, galleries: library.galleries, router: library.router,
      application: shared.application, thumbnails: shared.textures, backup: library.backup)
    let menus = ContextMenus(
      selection: model.selection, galleries: library.galleries, availability: model.availability)
    let layout = WindowLayout(
      width: Double(window.size.width), showsSidebar: state.showsSidebar ?? true)
    let views = Self.makeViews(
      of: model, in: window, layout: layout, library: library, shared: shared, menus: menus,
      dialogs: dialogs,
      reopen: { [weak host] in host?.reopenLibrary() })
    panes = WindowPanes(
      views, in: window, model: model, layout: layout, router: library.router,
      bridge: shared.bridge, preferences: preferences)
    clipboard = shared.clipboard
    presentation = PresentationHost(
      over: panes.root, in: window, model: model, application: shared.application,
      sources: shared.sources(of: library))
    performer = ActionPerformer(
      model: model, panes: panes, presentation: presentation, menus: menus, dialogs: dialogs,
      help: HelpWindows(
        window: window, preferences: preferences, libraryFolder: library.location.root,
        search: SearchPreferences(status: model.analysing.status, window: window)),
      window: window, clipboard: shared.clipboard, preferences: preferences, host: host)

    window.setContent(
      Overlay(presentation.root, [panes.notices.announcer, shared.bridge.makeLayer(for: window)]))
    // The target lies around the toasts, so that neither they nor the empty page are holes in it.
    shared.bridge.attach(
      model.viewport.collection.dropInteraction, to: panes.notices.root,
      view: views.pictures.grid.viewport)
    shared.bridge.attach(model.sidebarSpring.interaction, to: views.header.sidebarButton)
    model.sidebarSpring.open = { [weak panes] in panes?.showSidebar() }
    presentation.perform = { [weak self] in self?.performer.perform($0) }
    presentation.didEnd = { [weak panes] in panes?.focusPictures() }
    connect(to: host)
    views.pictures.grabFocus()
  }

  /// Shows the search or the picture that a launch names.
  func show(_ request: LaunchRequest) {
    if let query = request.query {
      model.search(for: query)
      panes.findBar.beginEditing(selectingAll: false)
    }
    if let id = request.picture { model.show(picture: PictureID(id)) }
  }

  private static func makeViews(
    of model: WindowModel, in window: Window, layout: WindowLayout, library: LibraryModel,
    shared: Shared,
    menus: ContextMenus, dialogs: WindowDialogs, reopen: @escaping @MainActor () -> Void
  ) -> WindowPanes.Views {
    let navigation = model.navigation
    let trash = model.trash
    let pictures = GalleryPictures(
      model: model, library: library, shared: shared,
      boardControls: { [HeaderMenus.boardControls()] }, menu: menus.gridMenu)
    let trashZone = TrashZone(target: model.trashTarget, bridge: shared.bridge) {
      [weak pictures, viewer = model.viewer, commands = model.selectionCommands] in
      guard viewer.current == nil || navigation.source.holdsTrash else { return commands.trash() }
      if navigation.source.holdsTrash { navigation.goHome() } else { navigation.show(.trash) }
      pictures?.grabFocus()
    }

    return WindowPanes.Views(
      header: WindowHeader(
        in: window, heading: model.heading, navigation: navigation, viewer: model.viewer,
        layout: layout,
        menus: HeaderMenus(viewport: model.viewport, preferences: library.preferences),
        trash: trashZone, search: model.analysing.buttonTarget, bridge: shared.bridge),
      banner: DisplacementBanner(health: library.health, reopen: reopen),
      sidebar: Sidebar(
        list: model.galleryList,
        newGallery: NewGalleryButton(
          target: model.newGalleryTarget, commands: model.galleries, navigation: navigation,
          bridge: shared.bridge),
        details: library.details, textures: shared.textures,
        bridge: shared.bridge,
        menu: menus.sidebarMenu),
      pictures: pictures,
      findBar: FindBar(
        finding: model.finding, suggester: model.suggester, tallies: library.tallies,
        target: model.analysing.fieldTarget, bridge: shared.bridge),
      analysis: AnalysisBanner(status: model.analysing.status, layout: layout),
      prompt: PromptCard(
        prompting: model.prompting, summary: model.summary, suggester: model.suggester,
        marks: model.marks),
      trashedGalleries: TrashedGalleries(
        galleries: library.galleries, navigation: navigation, router: library.router,
        restore: { trash.restoreGallery($0.id) },
        delete: { dialogs.confirmDeleting($0, with: trash) }),
      details: DetailsPanel(
        model: model, layout: layout, textures: shared.textures, bridge: shared.bridge),
      shelf: ShelfView(
        pile: model.pile, textures: shared.textures, bridge: shared.bridge, menu: menus.shelfMenu),
      progress: ProgressPill.all(of: library, adding: model.adding),
      viewer: ViewerHost(viewing: model.viewing, grid: pictures.root) {
        [sources = shared.sources(of: library)] in
        let filmstrip = FilmstripView(
          filmstrip: model.filmstrip, actions: CellActions(of: model), textures: shared.textures,
          bridge: shared.bridge, menu: menus.gridMenu)
        return ViewerView(
          viewing: model.viewing, filmstrip: filmstrip, sources: sources, bridge: shared.bridge,
          menu: menus.gridMenu)
      })
  }

  private func connect(to host: any WindowHost) {
    actions = ActionInstaller(in: window, availability: model.availability) { [weak self] in
      self?.performer
    }
    messagesReaction = .updatingWidgets {
      [weak self, model, clipboard, presenter = panes.notices] in
      if !model.chooserRequests.takeAll().isEmpty { self?.performer.perform(.addPictures) }
      for text in model.announcements.takeAll() { presenter.announcer.announce(text) }
      for text in model.colors.copies.takeAll() { clipboard.write(text: text) }
      // The audience is told nothing, and the speaker afterwards.
      guard !model.slideshow.isRunning else { return }
      for notice in model.notices.takeAll() { presenter.show(notice) }
    }
    window.onActivation { [weak self, weak host] in
      guard let self else { return }
      host?.windowDidActivate(self)
      model.analysing.status.catchUp()
    }
    window.onCloseRequest { [weak self, weak host] in
      guard let self, let host else { return true }
      guard host.windowMayClose(self) else { return false }
      saveState()
      model.close()
      presentation.close()
      host.windowWillClose(self)
      return true
    }
  }

  private func saveState() {
    let home = model.navigation.home
    var state = WindowState()
    state.width = window.size.width
    state.height = window.size.height
    state.isMaximized = window.isMaximized
    state.showsSidebar = panes.wantsSidebar
    state.gallery = home.rawValue
    state.scrollOffset = model.viewport.scrollOffset(of: home)
    preferences.window = state
  }
}
