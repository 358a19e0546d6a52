import DragDrop
import GalleryModel
import Localization

/// One window without its widgets: its parts, wired to each other and to the library's. The GTK
/// window hands each view the parts that it uses, and story tests drive them directly.
@MainActor
package final class WindowModel {
  package let notices: Inbox<Notice>
  /// What assistive technology should say.
  package let announcements: Inbox<String> = Inbox()
  /// Asks the window to open the file chooser for adding pictures.
  package let chooserRequests: Inbox<Void> = Inbox()

  package let selection: SelectionModel
  package let viewport: GridViewport
  package let navigation: Navigation

  package let history: WindowEditor
  package let pictures: PictureCommands
  package let galleries: GalleryCommands
  package let trash: TrashCommands
  package let selectionCommands: SelectionCommands
  package let adding: AddCommands
  package let clipboard: ClipboardCommands
  package let exporting: ExportCommands
  package let repairing: RepairCommands
  package let replacing: ReplaceCommands
  package let shelving: ShelfCommands
  package let marks: MarkCommands
  package let adjusting: AdjustCommands
  package let looking: LookCommands
  package let sections: SectionCommands
  package let handOuts: HandOuts

  package let pointer: GridPointer
  package let keyboard: GridKeyboard
  package let cells: GridCells
  package let board: BoardModel
  package let viewer: Viewer
  package let viewing: ViewerModel
  package let filmstrip: Filmstrip
  package let slideshow: Slideshow
  package let study: Study = Study()
  package let details: DetailsEditor
  package let summary: SummaryReader
  package let prompting: Prompting
  package let finding: Finding
  package let suggester: Suggester
  package let colors: ColorCommands
  package let analysing: AnalysisModel
  package let dropHint: DropHint = DropHint()
  package let galleryList: GalleryList
  package let trashTarget: TrashTarget
  package let newGalleryTarget: NewGalleryTarget
  package let sidebarSpring: SidebarSpring
  package let pile: ShelfPile
  package let heading: Heading
  package let availability: Availability

  let intake: DropIntake
  private let importReporter: ImportReporter
  private let unclaimedImports: Inbox<ImportSummary>
  private let unclaimedNotices: Inbox<Notice>
  /// The collections hold their delegates weakly.
  private let delegates: [AnyObject]
  private let narrator: Narrator

  package init(
    library: LibraryModel, gallery: GalleryID, isMirrored: Bool = false,
    clock: any DragClock = SystemDragClock()
  ) {
    notices = Inbox(forwardingTo: library.notices)
    unclaimedNotices = library.notices
    unclaimedImports = library.imports.unclaimedSummaries

    let contents = library.contents.contents(of: .gallery(gallery))
    let shelf = Shelf(contents: library.contents.contents(of: .shelf))
    selection = SelectionModel(contents: contents, details: library.details)
    viewport = GridViewport(
      contents: contents, selection: selection, preferences: library.preferences,
      router: library.router, isMirrored: isMirrored)
    navigation = Navigation(
      home: gallery, cache: library.contents, galleries: library.galleries, selection: selection,
      viewport: viewport)
    library.feed.subscribe(navigation)

    history = WindowEditor(
      editor: library.editor, writer: library.writer, reader: library.screenReader,
      health: library.health, notices: notices, announcements: announcements, navigation: navigation
    )
    pictures = PictureCommands(
      editor: history, contents: library.contents, details: library.details)
    navigation.unfold = { [writer = library.writer, health = library.health] ids, done in
      writer.write {
        try $0.sectionEdits.unfoldSections(holding: ids)
      } then: { result in
        if case .failure(let error) = result {
          health.report(tr("The section was not unfolded."), because: error)
        }
        done()
      }
    }
    galleries = GalleryCommands(
      editor: history, galleries: library.galleries, navigation: navigation, notices: notices)
    sections = SectionCommands(
      editor: history, selection: selection, navigation: navigation, viewport: viewport,
      notices: notices, announcements: announcements)
    finding = Finding(navigation: navigation, galleries: library.galleries, commands: galleries)
    suggester = Suggester(tallies: library.tallies, galleries: library.galleries)
    trash = TrashCommands(
      editor: history, details: library.details, housekeeping: library.housekeeping,
      notices: notices)
    let transfers = TransferCommands(
      editor: history, galleries: library.galleries, details: library.details,
      reader: library.screenReader, notices: notices)
    selectionCommands = SelectionCommands(
      selection: selection, viewport: viewport, pictures: pictures, transfers: transfers,
      details: library.details, announcements: announcements)
    importReporter = ImportReporter(
      editor: history, navigation: navigation, notices: notices,
      twins: TwinReporter(
        check: library.analysis.dropCheck, reader: library.backgroundReader, editor: history,
        notices: notices))
    intake = DropIntake(
      drops: library.drops, importer: library.importer, imports: library.imports,
      foreignImports: library.foreignImports, reporter: importReporter, editor: history,
      contents: library.contents, navigation: navigation,
      notices: notices, chooserRequests: chooserRequests)
    handOuts = HandOuts(
      reader: library.backgroundReader, decoders: library.thumbnails.decoders,
      portal: library.portal, notices: notices)
    repairing = RepairCommands(
      importer: library.importer, reader: library.backgroundReader, editor: history,
      notices: notices)
    shelving = ShelfCommands(
      shelf: shelf, editor: history, transfers: transfers, navigation: navigation,
      selection: selection, details: library.details, notices: notices, announcements: announcements
    )

    viewer = Viewer(
      selection: selection, viewport: viewport, details: library.details)
    slideshow = Slideshow(
      selection: selection, viewport: viewport, cache: library.contents, details: library.details,
      preferences: library.preferences, clock: clock)
    adjusting = AdjustCommands(
      editor: history, selection: selection, study: study, details: library.details,
      notices: notices, announcements: announcements)
    replacing = ReplaceCommands(
      editor: history, importer: library.importer, viewer: viewer, notices: notices)
    colors = ColorCommands(viewer: viewer, finding: finding, notices: notices)
    viewing = ViewerModel(
      viewer: viewer, adjusting: adjusting, pictures: pictures, replacing: replacing,
      handOuts: handOuts, colors: colors, isMirrored: isMirrored)
    analysing = AnalysisModel(
      library: library, editor: history, selection: selection, viewing: viewing, colors: colors,
      hint: dropHint)
    looking = LookCommands(
      selection: selection, viewing: viewing, slideshow: slideshow, notices: notices)
    marks = MarkCommands(
      editor: history, selection: selection, navigation: navigation, viewport: viewport,
      viewer: viewer, details: library.details, notices: notices, announcements: announcements)
    prompting = Prompting(
      selection: selection, viewport: viewport, viewer: viewer, details: library.details,
      editor: history, marks: marks, sections: sections)
    board = BoardModel(
      library: library, viewport: viewport,
      in: BoardModel.Surroundings(
        selection: selection, viewer: viewer, prompting: prompting, sections: sections,
        marks: marks,
        transfers: transfers, intake: intake, handOuts: handOuts, hint: dropHint,
        announcements: announcements))
    adding = AddCommands(
      intake: intake, drops: library.drops, imports: library.imports, editor: history,
      navigation: navigation, viewport: viewport, board: board.landing, notices: notices)
    clipboard = ClipboardCommands(
      copied: library.clipboard, selection: selection, navigation: navigation, handOuts: handOuts,
      transfers: transfers, adding: adding, details: library.details, notices: notices,
      announcements: announcements)
    pointer = GridPointer(
      collection: viewport.collection, selection: selection, viewer: viewer, prompting: prompting)
    keyboard = GridKeyboard(
      collection: viewport.collection, selection: selection, commands: selectionCommands,
      sections: sections,
      viewer: viewer, details: library.details, announcements: announcements)
    let makeCells = { [selection, dropHint, study] (viewport: GridViewport) in
      GridCells(
        viewport: viewport, selection: selection, details: library.details,
        imports: library.imports, shelf: shelf, galleries: library.galleries,
        preferences: library.preferences, dropHint: dropHint, study: study)
    }
    cells = makeCells(viewport)
    details = DetailsEditor(selection: selection, details: library.details, pictures: pictures)
    summary = SummaryReader(selection: selection, reader: library.backgroundReader)
    galleryList = GalleryList(
      galleries: library.galleries, tallies: library.tallies, navigation: navigation,
      commands: galleries, marks: marks,
      preferences: library.preferences, router: library.router)
    library.feed.subscribe(summary)
    library.feed.subscribe(galleryList)
    trashTarget = TrashTarget(
      router: library.router, pictures: pictures, galleries: galleries, sections: sections,
      marks: marks, board: board.commands)
    newGalleryTarget = NewGalleryTarget(transfers: transfers, intake: intake, sections: sections)
    sidebarSpring = SidebarSpring(clock: clock)
    pile = ShelfPile(commands: shelving, viewer: viewer, handOuts: handOuts, router: library.router)
    heading = Heading(
      selection: selection, galleries: library.galleries, viewer: viewer, study: study)
    exporting = ExportCommands(
      runner: library.exports, selection: selection, viewer: viewer, board: board.shown,
      galleries: library.galleries,
      heading: heading, preferences: library.preferences, portal: library.portal, notices: notices)
    availability = Availability(
      selection: selection, details: library.details, galleries: library.galleries, shelf: shelf,
      finding: finding, viewer: viewer, slideshow: slideshow, board: board)

    let dragSource = GridDragSource(
      selection: selection, viewport: viewport, details: library.details, handOuts: handOuts,
      willBegin: pointer.cancelPress)
    let dropTarget = GridDropTarget(
      navigation: navigation, pictures: pictures, transfers: transfers, intake: intake,
      drops: library.drops, decoders: library.thumbnails.decoders, sections: sections, marks: marks,
      hint: dropHint)
    let strip = GridViewport(
      contents: GalleryContents(source: .shelf), selection: selection,
      preferences: library.preferences,
      router: library.router, isMirrored: isMirrored, isFilmstrip: true)
    filmstrip = Filmstrip(
      cells: makeCells(strip), viewer: viewer, handOuts: handOuts, dropTarget: dropTarget)
    let sidebarSource = SidebarDragSource(
      list: galleryList, handOuts: handOuts, isMirrored: isMirrored)
    let sidebarTarget = SidebarDropTarget(
      list: galleryList, commands: galleries, marks: marks, transfers: transfers, intake: intake,
      newGallery: newGalleryTarget, hint: dropHint, isMirrored: isMirrored)
    viewport.collection.dragDelegate = dragSource
    viewport.collection.dropDelegate = dropTarget
    galleryList.collection.dragDelegate = sidebarSource
    galleryList.collection.dropDelegate = sidebarTarget
    delegates = [dragSource, dropTarget, sidebarSource, sidebarTarget]
    narrator = Narrator(
      viewing: viewing, slideshow: slideshow, navigation: navigation, announcements: announcements)
  }

  /// Takes over the results that no open window asked for. The front window calls it.
  package func claimUnclaimedResults() {
    for summary in unclaimedImports.takeAll() { importReporter.report(summary) }
    for notice in unclaimedNotices.takeAll() { notices.post(notice) }
  }

  /// Searches the whole library, whatever the window was showing.
  package func search(for query: String) {
    returnToGrid()
    finding.open(everywhere: true)
    finding.setText(query)
  }

  /// Selects a picture in its gallery, whatever the window was showing.
  package func show(picture id: PictureID) {
    history.reader.read {
      try $0.pictures[id]
    } then: { [self] answer in
      guard let picture = answer else { return }
      guard let picture, picture.lifecycle == .live else {
        return notices.post(Notice(tr("No gallery has a picture with the ID \(id.rawValue).")))
      }
      returnToGrid()
      navigation.reveal([id], in: picture.gallery)
    }
  }

  private func returnToGrid() {
    slideshow.stop()
    viewer.close()
    finding.close()
  }

  /// Closes the window's model. Results that it still awaits are reported to another window.
  package func close() {
    finding.willClose()
    prompting.leave()
    board.close()
    details.endTyping()
    slideshow.stop()
    viewer.close()
    notices.close()
  }
}
