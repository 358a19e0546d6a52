import GalleryFeatures
import GalleryModel
import GtkBridge

/// What a window asks of the application.
@MainActor
protocol WindowHost: AnyObject {
  func openWindow(on gallery: GalleryID)
  func quit()
  func reopenLibrary()
  func windowDidActivate(_ window: GalleryWindow)
  func windowMayClose(_ window: GalleryWindow) -> Bool
  func windowWillClose(_ window: GalleryWindow)
}

/// Turns each `WindowAction` into a call on the window's model, its panes or a dialog.
@MainActor
struct ActionPerformer {
  private static let zoomStep: Double = 1.2

  let model: WindowModel
  let panes: WindowPanes
  let dialogs: WindowDialogs
  let help: HelpWindows
  let window: Window
  let clipboard: Clipboard
  let preferences: Preferences
  weak var host: (any WindowHost)?

  func perform(_ action: WindowAction) {
    let selected = { model.selection.orderedIDs }
    let home = model.navigation.home
    switch action {
    case .addPictures: dialogs.choosePictures(for: model.adding)
    case .addURL: dialogs.askForURL(for: model.adding)
    case .paste: Task { [offer = clipboard.read()] in await model.clipboard.paste(offer) }
    case .importCollection: dialogs.chooseCollections(for: model.adding)
    case .undo: step(.undo)
    case .redo: step(.redo)
    case .save: model.history.confirmSaved()

    case .newGallery:
      model.galleries.create { if let id = $0 { model.navigation.show(.gallery(id)) } }
    case .nameNewGallery: panes.nameNewGallery()
    case .renameGallery: panes.rename(home)
    case .deleteGallery: model.galleries.trash(home)

    case .selectAll: selectAll()
    case .selectNone: if model.viewer.current == nil { model.selection.clear() }
    case .copy: if let content = model.clipboard.copy() { clipboard.write(content) }
    case .copyImage: if let content = model.clipboard.copyImage() { clipboard.write(content) }
    case .retry: model.adding.retry(selected())
    case .refetch: Task { [ids = selected()] in await model.repairing.refetch(ids) }
    case .showInGallery:
      if let picture = model.selection.solePicture {
        model.navigation.reveal([picture.id], in: picture.gallery)
      }
    case .openSource:
      if let page = model.selection.solePicture?.webPage { window.open(address: page) }
    case .openWith: openSelectionWithAnotherApplication()

    case .moveToStart: model.selectionCommands.move(.start)
    case .moveEarlier: model.selectionCommands.move(.previous)
    case .moveLater: model.selectionCommands.move(.next)
    case .moveToEnd: model.selectionCommands.move(.end)
    case .sort(let order): model.selectionCommands.sort(by: order)
    case .chooseGallery(let moves):
      dialogs.chooseGallery(except: model.navigation.source.gallery, moves: moves) {
        model.selectionCommands.send(to: $0, moves: moves)
      }

    case .shelve: model.shelving.add(selected())
    case .unshelve: model.shelving.remove(selected())
    case .openShelf: panes.toggleShelf()
    case .placeShelf: model.shelving.place()
    case .clearShelf: model.shelving.clear()

    case .trash: model.selectionCommands.trash()
    case .restore: model.trash.restore(selected())
    case .deleteForever: dialogs.confirmDeleting(selected(), with: model.trash)
    case .emptyTrash: dialogs.confirmEmptyingTrash(with: model.trash)

    case .export(let format): dialogs.export(as: format, with: model.exporting)
    case .print(let layout):
      dialogs.print(layout, hasCaptions: preferences.showsCaptions, with: model.exporting)

    case .zoomIn: panes.grid.zoom(by: Self.zoomStep)
    case .zoomOut: panes.grid.zoom(by: 1 / Self.zoomStep)
    case .sidebar: panes.toggleSidebar()
    case .details: panes.toggleDetails()
    case .search: panes.openSearch()
    case .captions: preferences.showsCaptions.toggle()
    case .slideshow: model.viewer.setPlaying(!model.viewer.isPlaying)
    case .fullScreen: window.isFullScreen.toggle()
    case .back: panes.goBack()

    case .newWindow: host?.openWindow(on: home)
    case .preferences: help.showPreferences()
    case .shortcuts: help.showShortcuts()
    case .about: help.showAbout()
    case .close: window.close()
    case .quit: host?.quit()
    }
  }

  private func step(_ direction: History.Direction) {
    // An offer to undo is out of date once the history has been stepped through.
    panes.notices.root.dismissTransient()
    model.viewport.collection.cancelKeyboardDrag()
    model.history.step(direction)
  }

  /// Select All does nothing in the viewer, and takes the focus from the sidebar: Delete must then
  /// take exactly what is seen to be selected.
  private func selectAll() {
    guard model.viewer.current == nil else { return }
    model.selectionCommands.selectAll()
    panes.grid.grabFocus()
  }

  private func openSelectionWithAnotherApplication() {
    guard let id = model.selection.soleID else { return }
    Task {
      if let file = await model.handOuts.file(for: id) {
        window.chooseApplication(toOpen: file)
      }
    }
  }
}
