import DragDrop
import Exchange
import FlowLayout
import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Importing
import Localization
import Texts

/// A window's actions and their shortcuts.
@MainActor
final class WindowCommands {
  /// When an action is enabled.
  private enum Need {
    case nothing, gallery, selection, gallerySelection, liveSelection, trashSelection, fullTrash,
      failedPicture, missingPicture, readyPicture, webPage

    @MainActor
    func isMet(by grid: Grid) -> Bool {
      let (hasSelection, isTrash): (Bool, Bool) = (
        !grid.selection.ids.isEmpty, grid.contents.scope == .trash
      )
      return switch self {
      case .nothing: true
      case .gallery: grid.contents.gallery != nil
      case .selection: hasSelection
      case .gallerySelection: hasSelection && grid.contents.gallery != nil
      case .liveSelection: hasSelection && !isTrash
      case .trashSelection: hasSelection && isTrash
      case .fullTrash: isTrash && !(grid.isEmpty && grid.session.trashedGalleries.isEmpty)
      case .failedPicture: grid.canRetry
      case .missingPicture: grid.canRefetch
      case .readyPicture: grid.solePicture?.original != nil
      case .webPage: grid.solePicture?.webPage != nil
      }
    }
  }

  private static let zoomStep: Double = 1.2

  /// The first of each action's, for the menus.
  private(set) var shortcuts: [String: String] = [:]

  private unowned let owner: GalleryWindow
  private let grid: Grid
  private var updates: [@MainActor (Grid) -> Void] = []

  private var session: LibrarySession { grid.session }
  private var help: HelpWindows { HelpWindows(window: owner.window, session: session) }
  private var dialogs: ExchangeDialogs { ExchangeDialogs(window: owner.window, grid: grid) }

  init(for owner: GalleryWindow) {
    self.owner = owner
    grid = owner.grid
    addLibraryActions()
    addSelectionActions()
    addTrashActions()
    addExchangeActions()
    addViewActions()
    for signal in [grid.didChange, session.details.didChange, session.preferences.didChange] {
      signal.observe(self) { commands in for update in commands.updates { update(commands.grid) } }
    }
  }

  /// Runs `update` now, and after every change.
  func keepCurrent(_ update: @escaping @MainActor (Grid) -> Void) {
    updates.append(update)
    update(grid)
  }

  func confirmDeleting(_ gallery: Gallery) {
    confirm(
      .gallery(gallery.id), tr("Delete “\(gallery.name.shortened(to: 40))” Forever?"),
      button: tr("Delete Forever"))
  }

  private func addLibraryActions() {
    add("add-pictures", ["<Control>o"]) { $0.choosePictures() }
    add("add-address", ["<Control>l"]) { $0.askForAddress() }
    add("paste", ["<Control>v", "<Shift>Insert"]) { commands in
      let offer: ItemProvider = commands.owner.salon.clipboard.read()
      Task { await commands.grid.paste(offer) }
    }
    // Never disabled: the library may not have answered yet for the edit that is to be undone.
    add("undo", ["<Control>z"]) { $0.step(.undo) }
    add("redo", ["<Control><Shift>z", "<Control>y"]) { $0.step(.redo) }
    add("save", ["<Control>s"]) { $0.session.confirmSaved() }
    add("new-gallery", ["<Control>n"]) { commands in
      commands.session.createGallery { [weak owner = commands.owner] in owner?.grid.show($0) }
    }
    add("rename-gallery", ["F2"], needs: .gallery) { $0.owner.rename($0.grid.home) }
    add("delete-gallery", needs: .gallery) { $0.session.trashGallery($0.grid.home) }
    add("new-window", ["<Control><Shift>n"]) { $0.owner.salon.openWindow(on: $0.grid.home) }
    add("preferences", ["<Control>comma"]) { $0.help.showPreferences() }
    add("shortcuts", ["<Control>question"]) { $0.help.showShortcuts($0.shortcuts) }
    add("about") { $0.help.showAbout() }
    add("close", ["<Control>w"]) { $0.owner.window.close() }
    add("quit", ["<Control>q"]) { $0.owner.salon.quit() }
    let sort: Action = owner.window.addAction(
      "sort", choose: { [grid] in PictureOrder(rawValue: $0).map(grid.sort) })
    keepCurrent { sort.setEnabled(Need.gallery.isMet(by: $0)) }
  }

  private func addSelectionActions() {
    add("select-all", ["<Control>a"]) { commands in
      // Delete would otherwise take more than the viewer shows, or the sidebar's gallery.
      guard commands.owner.viewer.current == nil else { return }
      commands.grid.selectAll()
      commands.owner.gridView.grabFocus()
    }
    add("retry", needs: .failedPicture) { $0.grid.retrySelection() }
    add("refetch", needs: .missingPicture) { commands in
      Task { [ids = commands.grid.selectedIDs] in await commands.session.refetch(ids) }
    }
    add("copy", ["<Control>c", "<Control>Insert"], needs: .selection) { commands in
      Task { [clipboard = commands.owner.salon.clipboard] in
        await commands.grid.clipboardContent().map(clipboard.write)
      }
    }
    let moves: [(String, String, CursorMove)] = [
      ("start", "Home", .start), ("earlier", GridKey.backward, .previous),
      ("later", GridKey.forward, .next),
      ("end", "End", .end),
    ]
    for (name, key, move) in moves {
      add("move-\(name)", ["<Alt>\(key)"], needs: .gallerySelection) { $0.grid.moveSelection(move) }
    }
    for (name, moves) in [("copy-to", false), ("move-to", true)] {
      owner.window.addAction(
        name,
        choose: { [grid] in
          if let id = Int64($0) { grid.sendSelection(to: GalleryID(id), moves: moves) }
        })
    }
    add("show-in-gallery", needs: .readyPicture) { commands in
      if let picture = commands.grid.solePicture {
        commands.grid.reveal([picture.id], in: picture.gallery)
      }
    }
    add("open-source", needs: .webPage) {
      $0.grid.solePicture?.webPage.map($0.owner.window.open(address:))
    }
    add("open-with", needs: .readyPicture) { commands in
      guard let id = commands.grid.soleSelection else { return }
      Task { [window = commands.owner.window] in
        await commands.session.handOut(id).map { window.chooseApplication(toOpen: $0.uri) }
      }
    }
  }

  private func addTrashActions() {
    add("trash", ["Delete"], needs: .liveSelection) { $0.grid.trashSelection() }
    add("restore", needs: .trashSelection) { $0.session.restore($0.grid.selectedIDs) }
    add("delete-forever", ["Delete", "<Shift>Delete"], needs: .trashSelection) { commands in
      let ids: [PictureID] = commands.grid.selectedIDs
      commands.confirm(
        .pictures(ids),
        tr(ids.count, "Delete {n} Picture Forever?", "Delete {n} Pictures Forever?"),
        button: tr("Delete Forever"))
    }
    add("empty-trash", needs: .fullTrash) {
      $0.confirm(.everything, tr("Empty the Trash?"), button: tr("Empty Trash"))
    }
  }

  private func addExchangeActions() {
    add("import") { $0.dialogs.importCollection() }
    add("print-sheet", ["<Control>p"]) { $0.dialogs.print(layout: .sheet) }
    add("print-single") { $0.dialogs.print(layout: .single) }
    for format in ExportFormat.allCases {
      add("export-\(format.rawValue)") { $0.dialogs.export(as: format) }
    }
  }

  private func addViewActions() {
    add("zoom-in", ["<Control>plus", "<Control>equal", "<Control>KP_Add"]) {
      $0.owner.gridView.zoom(by: Self.zoomStep)
    }
    add("zoom-out", ["<Control>minus", "<Control>KP_Subtract"]) {
      $0.owner.gridView.zoom(by: 1 / Self.zoomStep)
    }
    add("sidebar", ["F9"]) { $0.owner.toggleSidebar() }
    add("details", ["<Control>i", "<Alt>Return"]) { $0.owner.toggleDetails() }
    add("back", ["Escape"]) { $0.owner.goBack() }
    add("slideshow", ["F5"]) { $0.owner.viewer.setPlaying(!$0.owner.viewer.isPlaying) }
    add("full-screen", ["F11"]) { $0.owner.window.isFullScreen.toggle() }
    add("search", ["<Control>f"]) { commands in
      commands.owner.viewer.close()
      commands.owner.search.open()
    }
    let layout: Action = owner.window.addAction("arrangement", state: "") { [session] chosen in
      if let value = FlowStyle.Arrangement(rawValue: chosen) {
        session.preferences.arrangement = value
      }
    }
    keepCurrent { layout.setState($0.session.preferences.arrangement.rawValue) }

    let captions: Action = owner.window.addToggle("captions") { [session] in
      session.preferences.showsCaptions.toggle()
    }
    keepCurrent { captions.setChecked($0.session.preferences.showsCaptions) }
  }

  private func choosePictures() {
    owner.window.chooseFiles(tr("Add Pictures"), filter: (tr("Pictures"), ["image/*"])) {
      [weak grid] uris in
      grid?.add(uris.compactMap { SourceReference($0)?.plan })
    }
  }

  private func askForAddress() {
    let field = TextField(placeholder: "https://…").named(tr("Address")).sized(
      width: 300)
    owner.window.showMessage(
      tr("Add from Address"), body: tr("The address of a picture, or of a page that features one."),
      extra: field,
      confirm: (tr("Add"), { [weak grid] in grid?.add(addresses: field.text) }))
  }

  private func confirm(_ purge: Purge, _ question: String, button: String) {
    owner.window.showMessage(
      question, body: tr("Salon’s copies will be destroyed. This cannot be undone."),
      isDestructive: true,
      confirm: (button, { [session] in session.deleteForever(purge) }))
  }

  private func step(_ direction: History.Direction) {
    // An offer to undo is out of date once the history has been stepped through.
    owner.notices.root.dismissTransient()
    grid.collection.cancelKeyboardDrag()
    session.step(direction)
  }

  private func add(
    _ name: String, _ keys: [String] = [], needs need: Need = .nothing,
    _ run: @escaping @MainActor (WindowCommands) -> Void
  ) {
    shortcuts[name] = keys.first
    let action: Action = owner.window.addAction(name, shortcuts: keys) { [weak self] in
      self.map(run)
    }
    if need != .nothing { keepCurrent { action.setEnabled(need.isMet(by: $0)) } }
  }
}
