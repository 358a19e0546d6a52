import DragDrop
import FlowLayout
import GalleryFeatures
import GalleryModel
import GtkBridge
import PixelGeometry

/// What a window asks of the application.
@MainActor
protocol WindowHost: AnyObject {
  func openWindow(on gallery: GalleryID)
  func openReference(_ state: ReferenceState)
  func quit()
  func reopenLibrary()
  func windowDidActivate(_ window: GalleryWindow)
  func windowMayClose(_ window: GalleryWindow) -> Bool
  func windowWillClose(_ window: GalleryWindow)
}

/// Turns each `WindowAction` into a call on the window's model, its panes or a dialog.
@MainActor
struct ActionPerformer: ActionPerforming {
  /// All that is done during a presentation, when nothing that is changed could be seen.
  private static let whilePresenting: Set<WindowAction> = [
    .present, .slideshow, .autoAdvance, .loop, .slideCaptions, .presenterWindow, .fullScreen,
    .close, .quit,
  ]

  let model: WindowModel
  let panes: WindowPanes
  let presentation: PresentationHost
  let menus: ContextMenus
  let dialogs: WindowDialogs
  let help: HelpWindows
  let window: Window
  let clipboard: Clipboard
  let preferences: Preferences
  weak var host: (any WindowHost)?

  func perform(_ action: WindowAction) {
    if model.slideshow.isRunning, action == .back { return model.slideshow.stop() }
    guard !model.slideshow.isRunning || Self.whilePresenting.contains(action) else { return }
    let selected = { model.selection.orderedIDs }
    let home = model.navigation.home
    let source = model.navigation.source
    let gallery = source.anyGallery ?? home
    switch action {
    case .paste, .cut, .copy, .copyImage, .stars, .flag, .selectNone, .retry, .trash, .mirror,
      .grey, .eyedropper, .turnLeft, .turnRight, .flipHorizontally, .flipVertically, .revert,
      .board, .onBoard:
      shared.perform(action)
    case .addPictures: dialogs.choosePictures(for: model.adding)
    case .addURL: dialogs.askForURL(for: model.adding)
    case .importCollection: dialogs.chooseCollections(for: model.adding)
    case .importFolder: dialogs.chooseFolder(for: model.adding)
    case .undo: step(.undo)
    case .redo: step(.redo)
    case .save: model.history.confirmSaved()

    case .newGallery:
      model.galleries.create { if let id = $0 { model.navigation.show(.gallery(id)) } }
    case .nameNewGallery: panes.nameNewGallery()
    case .newChildGallery: panes.nameNewGallery(in: gallery)
    case .renameGallery: panes.rename(gallery)
    case .deleteGallery: model.galleries.trash(gallery)
    case .duplicateGallery: model.galleries.duplicate(gallery)
    case .nestGallery:
      dialogs.chooseParent(among: model.galleries.possibleParents(of: gallery)) {
        model.galleries.move(gallery, to: GalleryPlace(in: $0))
      }
    case .unnestGallery: model.galleries.moveOut(gallery)
    case .useAsCover: model.galleries.setCover(model.selection.soleID, of: gallery)
    case .resetCover: model.galleries.setCover(nil, of: gallery)
    case .editQuery: panes.editQuery(of: gallery)
    case .showInside: model.finding.showAll(inside: gallery)
    case .saveQuery: model.finding.save { panes.rename($0) }
    case .renameTag: panes.renameSelectedRow()
    case .deleteTag: if let tag = source.tag { model.marks.deleteTag(tag) }
    case .tag: model.prompting.tag()
    case .writeNote: panes.editNote()
    case .retitle: model.prompting.retitle()

    case .groupSection: model.prompting.groupSelection()
    case .startSection: model.prompting.startSection()
    case .renameSection: model.prompting.renameSection()
    case .foldAllSections: model.sections.toggleAllFolds()
    case .foldSection: if let section { model.sections.toggleFold(section.id) }
    case .sectionToGallery:
      if let section { model.sections.makeGallery(of: section, at: GalleryPlace(in: gallery)) }
    case .dissolveSection: if let section { model.sections.dissolve(section) }
    case .trashSection: if let section { model.sections.trash(section) }

    case .selectAll: selectAll()
    case .refetch: Task { [ids = selected()] in await model.repairing.refetch(ids) }
    case .showInGallery: showSelectionInGallery()
    case .openSource:
      if let page = model.selection.solePicture?.webPage { window.open(address: page) }
    case .openWith: openSelectionWithAnotherApplication()

    case .moveToStart: move(.start)
    case .moveEarlier: move(.previous)
    case .moveLater: move(.next)
    case .moveToEnd: move(.end)
    case .sort(let order): model.selectionCommands.sort(by: order)
    case .chooseGallery(let moves):
      dialogs.chooseGallery(except: model.navigation.source.gallery, moves: moves) {
        model.selectionCommands.send(to: $0, moves: moves)
      }

    case .shelve: model.shelving.add(selected())
    case .unshelve: model.shelving.remove(selected())
    case .openShelf: panes.toggle(.shelf)
    case .placeShelf: model.shelving.place()
    case .clearShelf: model.shelving.clear()
    case .restore: model.trash.restore(selected())
    case .deleteForever: dialogs.confirmDeleting(selected(), with: model.trash)
    case .emptyTrash: dialogs.confirmEmptyingTrash(with: model.trash)

    case .exportShown: dialogs.export(model.exporting.makeSheet())
    case .exportSelection, .exportGallery:
      dialogs.export(model.exporting.makeSheet(ofSelection: action == .exportSelection))
    case .export(let format): dialogs.export(model.exporting.makeSheet(format: format))
    case .print(let layout): dialogs.print(layout, of: model.exporting.makeSheet())
    case .zoomIn, .zoomOut: shared.zoom(in: action == .zoomIn, grid: panes.grid)
    case .sidebar: panes.toggleSidebar()
    case .details: panes.toggleDetails()
    case .search, .filter: panes.openFindBar(everywhere: action == .search)
    case .toggleSearch, .toggleFilter: panes.toggleFindBar(everywhere: action == .toggleSearch)
    case .findLike: model.analysing.likeness.findLikeSelection()
    case .showMore: model.navigation.showMore()
    case .sortByLikeness: model.analysing.likeness.sort()
    case .chooseColor:
      dialogs.chooseColor(
        startingWith: Facet.color(in: model.finding.text), chosen: model.colors.find)
    case .chooseModel: help.search.chooseFolder()
    case .duplicates: panes.toggle(.duplicates)
    case .keep: model.analysing.duplicates.keepSelection()
    case .keepApart: model.analysing.duplicates.keepSelectedGroupsApart()
    case .numbers: preferences.showsNumbers.toggle()
    case .captions: preferences.showsCaptions.toggle()
    case .present, .slideshow: model.looking.togglePresentation(unattended: action == .slideshow)
    case .autoAdvance: slideshow.choose(advances: !slideshow.advances, loops: slideshow.loops)
    case .loop: slideshow.choose(advances: slideshow.advances, loops: !slideshow.loops)
    case .slideCaptions: preferences.showsSlideCaptions.toggle()
    case .presenterWindow: presentation.togglePresenter()
    case .compare: model.looking.toggleComparison()
    case .takeOut: if let id = model.viewer.current { model.viewer.takeOut(id) }
    case .filmstrip: preferences.showsFilmstrip.toggle()
    case .blankPage: model.adding.addBlankPage(to: model.selection)
    case .crop: model.looking.toggleCrop()
    case .swapCropSides: model.viewing.cropping.swapSides()
    case .resetCrop: model.viewing.cropping.reset()
    case .copyOriginal:
      if let content = model.clipboard.copy(originals: true) { clipboard.write(content) }
    case .saveOriginal:
      if let picture = model.selection.solePicture {
        dialogs.saveOriginal(of: picture, with: model.handOuts)
      }

    case .fullScreen: window.isFullScreen.toggle()
    case .back: panes.goBack()

    case .referenceWindow, .referencePicture:
      model.board.pin()
      host?.openReference(ReferenceState(of: model, picture: action == .referencePicture))
    case .backUp: dialogs.backUp()
    case .newWindow: host?.openWindow(on: home)
    case .preferences: help.showPreferences()
    case .manual: window.openManual()
    case .shortcuts: help.showShortcuts()
    case .about: help.showAbout()
    case .close: window.close()
    case .quit: host?.quit()
    }
  }

  func perform(_ action: ValueAction, with value: String) {
    let number = Int64(value)
    switch action {
    case .arrangement:
      if let chosen = FlowStyle.Arrangement(rawValue: value) { preferences.arrangement = chosen }
    case .sort: if let order = PictureOrder(rawValue: value) { perform(.sort(order)) }
    case .copyToGallery, .moveToGallery:
      if let number {
        model.selectionCommands.send(to: GalleryID(number), moves: action == .moveToGallery)
      }
    case .moveToSection: if let number { model.sections.moveSelection(to: SectionID(number)) }
    case .showIn: if let number { showSelection(in: GalleryID(number)) }
    case .cropRatio:
      if let ratio = Cropping.Ratio(rawValue: value) { model.viewing.cropping.choose(ratio) }
    case .pace:
      if let number { preferences.slideSeconds = Int(number) }
      slideshow.choose(advances: true, loops: slideshow.loops)
    case .filterTerm: panes.findBar.choose(value)
    case .searchScope:
      model.finding.open(everywhere: value == FindBar.scopeValue(isEverywhere: true))
    }
  }

  func isOn(_ toggle: WindowAction) -> Bool {
    switch toggle {
    case .captions: preferences.showsCaptions
    case .numbers: preferences.showsNumbers
    case .sidebar: panes.layout.showsSidebar
    case .filmstrip: preferences.showsFilmstrip
    case .autoAdvance: slideshow.advances
    case .loop: slideshow.loops
    case .slideCaptions: preferences.showsSlideCaptions
    case .presenterWindow: presentation.presenter != nil
    case .details: panes.layout.showsDetails
    case .toggleSearch, .toggleFilter:
      model.finding.isOpen && model.finding.searchesEverywhere == (toggle == .toggleSearch)
    default: shared.isOn(toggle)
    }
  }

  func state(of choice: ValueAction) -> String {
    switch choice {
    case .arrangement: preferences.arrangement.rawValue
    case .searchScope: FindBar.scopeValue(isEverywhere: model.finding.searchesEverywhere)
    case .filterTerm: panes.findBar.chosenValue
    case .cropRatio: model.viewing.cropping.ratio.rawValue
    case .pace: "\(preferences.slideSeconds)"
    default: ""
    }
  }

  private var slideshow: Slideshow { model.slideshow }
  private var section: Section? { model.selection.section }

  private var shared: PictureActions {
    PictureActions(model: model, clipboard: clipboard, preferences: preferences)
  }

  private func move(_ move: CursorMove) {
    if let heading = model.selection.focusedHeading {
      model.sections.move(heading, move)
    } else {
      model.selectionCommands.move(move)
    }
  }

  /// Goes to the one other gallery that holds the selection, or asks which.
  private func showSelectionInGallery() {
    model.summary.read { summary in
      let others = (summary?.holders ?? []).filter { $0.gallery != model.navigation.source.gallery }
      guard others.count > 1 else {
        if let holder = others.first {
          model.navigation.reveal(holder.pictures, in: holder.gallery)
        }
        return
      }
      panes.grid.showMenuAtCursor(menus.holderMenu(of: others.map(\.gallery)))
    }
  }

  private func showSelection(in gallery: GalleryID) {
    model.summary.read { summary in
      guard let holder = summary?.holders.first(where: { $0.gallery == gallery }) else { return }
      model.navigation.reveal(holder.pictures, in: gallery)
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
    shared.perform(.selectAll)
    panes.focusPictures()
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
