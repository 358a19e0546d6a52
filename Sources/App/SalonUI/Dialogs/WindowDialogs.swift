import DragDrop
import Exchange
import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Importing
import Localization
import Texts

/// The questions that a window asks before a command, each given the commands that it then calls.
@MainActor
struct WindowDialogs {
  unowned let window: Window
  let galleries: GalleryIndex
  let router: DragDropRouter
  let application: Application
  let thumbnails: ThumbnailTextures
  let backup: LibraryBackup

  func choosePictures(for adding: AddCommands) {
    let types = ["image/*", "application/zip"] + PictureFormat.allCases.map(\.mimeType)
    window.chooseFiles(tr("Add Pictures"), filter: (tr("Pictures"), types)) { uris in
      adding.add(uris.compactMap { SourceReference($0)?.plan })
    }
  }

  func askForURL(for adding: AddCommands) {
    let field = TextField(placeholder: "https://…").named(tr("Address")).sized(width: 300)
    window.showMessage(
      tr("Add from Address"), body: tr("The address of a picture, or of a page that features one."),
      extra: field, confirm: (tr("Add"), { adding.add(typed: field.text) }))
  }

  func chooseCollections(for adding: AddCommands) {
    window.chooseFiles(tr("Import"), filter: (tr("All Files"), [])) { uris in
      Task { for uri in uris { await adding.importCollection(uri: uri) } }
    }
  }

  func chooseFolder(for adding: AddCommands) {
    window.chooseFolder(tr("Import Folder")) { uri in Task { await adding.importFolder(uri: uri) } }
  }

  func chooseGallery(
    except current: GalleryID?, moves: Bool, chosen: @escaping @MainActor (GalleryID) -> Void
  ) {
    choose(
      among: galleries.containers.filter { $0.id != current },
      title: moves ? tr("Move to Gallery") : tr("Copy to Gallery"),
      button: moves ? tr("Move") : tr("Copy"), chosen: chosen)
  }

  func chooseParent(among candidates: [Gallery], chosen: @escaping @MainActor (GalleryID) -> Void) {
    choose(among: candidates, title: tr("Move into Gallery"), button: tr("Move"), chosen: chosen)
  }

  private func choose(
    among candidates: [Gallery], title: String, button: String,
    chosen: @escaping @MainActor (GalleryID) -> Void
  ) {
    let chooser = GalleryChooser(
      galleries: candidates, label: galleries.displayPath, router: router)
    let confirm: @MainActor () -> Void = { if let gallery = chooser.choice { chosen(gallery) } }
    let dialog = window.showMessage(
      title, extra: chooser.root, field: chooser.field, confirm: (button, confirm))
    dialog.setCanConfirm(!candidates.isEmpty)
    chooser.didFilter = dialog.setCanConfirm
  }

  func chooseColor(startingWith color: UInt32?, chosen: @escaping @MainActor (UInt32) -> Void) {
    let editor = ColorEditor(color ?? NamedColor.blue.rgb)
    window.showMessage(
      tr("Find a Colour"), extra: editor, confirm: (tr("Find"), { chosen(editor.color) }))
  }

  func backUp() {
    let choose: @MainActor () -> Void = {
      window.chooseFolder(tr("Back Up Library To"), chosen: backup.start(inChosen:))
    }
    guard let folder = backup.lastFolder else { return choose() }
    window.showMessage(
      tr("Back Up Library"), body: tr("The backup in \(folder) gets only what is new."),
      alternative: (tr("Choose Another Folder…"), choose),
      confirm: (tr("Update Backup"), { backup.start(in: folder) }))
  }

  // MARK: Deleting for ever

  func confirmDeleting(_ ids: [PictureID], with trash: TrashCommands) {
    let question = tr(ids.count, "Delete {n} Picture Forever?", "Delete {n} Pictures Forever?")
    confirm(.pictures(ids), question, button: tr("Delete Forever"), with: trash)
  }

  func confirmDeleting(_ gallery: Gallery, with trash: TrashCommands) {
    let question = tr("Delete “\(gallery.displayName.shortened(to: 40))” Forever?")
    confirm(.gallery(gallery.id), question, button: tr("Delete Forever"), with: trash)
  }

  func confirmEmptyingTrash(with trash: TrashCommands) {
    confirm(.everything, tr("Empty the Trash?"), button: tr("Empty Trash"), with: trash)
  }

  private func confirm(
    _ purge: Purge, _ question: String, button: String, with trash: TrashCommands
  ) {
    window.showMessage(
      question, body: tr("Salon’s copies will be destroyed. This cannot be undone."),
      kind: .destructive,
      confirm: (button, { trash.deleteForever(purge) }))
  }

  // MARK: Exporting

  func export(_ sheet: ExportSheet) {
    ExportWindow(sheet, over: window, application: application, thumbnails: thumbnails)
  }

  func print(_ layout: ExportSettings.Layout, of sheet: ExportSheet) {
    window.print(sheet, settings: sheet.settings(forPrinting: layout))
  }

  func saveOriginal(of picture: Picture, with handOuts: HandOuts) {
    guard let original = picture.original else { return }
    let name = "\(FileNames.stem(for: picture.title)).\(original.fileExtension)"
    window.chooseDestination(tr("Save Original"), name: name) { uri in
      Task { await handOuts.save(original, to: uri) }
    }
  }
}

extension Window {
  func ask(_ question: ForeignImports.Question) {
    let names = question.folders.prefix(8).map {
      "“\($0.withoutControlCharacters.shortened(to: 40))”"
    }
    let list = (names + (question.folders.count > names.count ? ["…"] : [])).joined(separator: ", ")
    let dialog = showMessage(
      tr(
        question.folders.count, "Import the Folder That Has a Password?",
        "Import the Folders That Have a Password?"),
      body: sentences(
        tr("Eagle hides \(list)."),
        tr("Salon has no passwords, so anyone who opens it would see those pictures.")),
      kind: .unasked, alternative: (tr("Import"), { question.answer(true) }),
      confirm: (tr("Leave Out"), { question.answer(false) }))
    dialog.onCancel { question.answer(nil) }
  }
}
