import DragDrop
import Exchange
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling
import Texts

/// The export sheet: a preview beside the settings, in a dialog of its own.
@MainActor
final class ExportWindow {
  /// Over a narrower window, the preview lies above the settings.
  private static let roomyWidth: Double = 720

  private let window: Window
  private let sheet: ExportSheet
  private let pane: PreviewPane
  private let rows: FormBuilder
  private var reaction: Reaction?
  private var isOpeningDialog: Bool = false

  /// It shows itself, and lives until it is closed.
  @discardableResult
  init(
    _ sheet: ExportSheet, over parent: Window, application: Application,
    thumbnails: ThumbnailTextures
  ) {
    self.sheet = sheet
    let isNarrow = parent.bounds.width < Self.roomyWidth
    let width =
      isNarrow ? parent.bounds.width : min(max(parent.bounds.width - 80, Self.roomyWidth), 1240)
    let height = min(max(parent.bounds.height - 50, 520), 860)
    window = Window(of: application, width: Int(width), height: Int(height))
    pane = PreviewPane(sheet.preview, thumbnails: thumbnails)
    rows = FormBuilder(sheet)
    let choices = ExportChoices(sheet, in: window)
    let page = SettingsPage([choices.group] + ExportForm(rows: rows).groups).styled("export-form")
    page.expanding(horizontally: isNarrow, vertically: true).sized(width: isNarrow ? -1 : 380)
    let print = Button(tr("Print…"), action: "print")
    let export = Button(tr("Export…"), action: "export").styled("suggested-action")
    let title = WindowTitle()

    let bar = HeaderBar(
      start: [Button(tr("Cancel"), action: "close")], title: title, end: [export, print])
    bar.showWindowButtons(atStart: false, atEnd: false)
    window.setContent(
      Stack(.vertical, [bar, Stack(isNarrow ? .vertical : .horizontal, [pane.root, page])]))
    window.setTitle(tr("Export “\(sheet.subject.name.withoutControlCharacters.shortened(to: 60))”"))
    window.beModal(over: parent)
    let actions = addActions()
    reaction = .updatingWidgets { [rows] in
      title.set(title: tr("Export"), subtitle: sheet.subtitle)
      choices.update()
      rows.update()
      print.isVisible = sheet.settings.format == .pdf
      actions.export.setEnabled(sheet.canExport)
      actions.print.setEnabled(sheet.canExport && sheet.settings.format == .pdf)
    }
    var held: ExportWindow? = self
    window.onCloseRequest {
      held.take()?.sheet.preview.stop()
      return true
    }
    window.present()
    choices.grabFocus()
  }

  private func addActions() -> (export: Action, print: Action) {
    window.addAction("close", shortcuts: ["Escape", "<Control>w"]) { [weak self] in
      self?.window.close()
    }
    // The rows and the text fields would take these keys for themselves.
    window.onKey { [weak self] key in self?.handle(key) ?? false }
    return (
      window.addAction("export", shortcuts: ["<Control>e"]) { [weak self] in
        self?.export()
      },
      window.addAction("print", shortcuts: ["<Control>p"]) { [weak self] in self?.print() }
    )
  }

  private func handle(_ key: KeyPress) -> Bool {
    switch key.name {
    case "Page_Up": sheet.preview.turn(by: -1)
    case "Page_Down": sheet.preview.turn(by: 1)
    case "Return" where key.held.control && sheet.canExport: export()
    default: return false
    }
    return true
  }

  private func export() {
    guard !isOpeningDialog else { return }
    isOpeningDialog = true
    rows.commit()
    Task {
      let (folder, name) = await sheet.suggestDestination()
      isOpeningDialog = false
      guard window.isVisible else { return }
      if sheet.asksForParentFolder {
        askForParentFolder(in: folder)
      } else {
        askForDestination(in: folder, name: name)
      }
    }
  }

  private func askForDestination(in folder: String?, name: String) {
    let title = sheet.settings.format.isFolder ? tr("Export as Folder") : tr("Export")
    window.chooseDestination(title, in: folder, name: name) { [self] uri in
      sheet.export(to: uri)
      closeAfterDialog()
    }
  }

  private func askForParentFolder(in folder: String?) {
    window.chooseFolder(tr("Export into Folder"), in: folder) { [self] uri in
      Task {
        await sheet.export(into: uri)
        window.close()
      }
    }
  }

  private func print() {
    window.print(sheet, settings: sheet.settings) { [self] in closeAfterDialog() }
  }

  /// A dialog must outlast its answer's handler, and it would go with its parent.
  private func closeAfterDialog() {
    Task { window.close() }
  }
}

extension Window {
  /// Shows the print dialog on the settings' paper, and prints the sheet's pictures on whatever is chosen there.
  func print(
    _ sheet: ExportSheet, settings: ExportSettings, started: @escaping @MainActor () -> Void = {}
  ) {
    let names: [ExportSettings.Paper: String] = [
      .a3: "iso_a3", .a4: "iso_a4", .a5: "iso_a5", .letter: "na_letter",
    ]
    let title = tr("Print \(sheet.subject.name.shortened(to: 60))")
    askToPrint(title, paper: names[settings.paper], isLandscape: settings.isLandscape) {
      job, paper in
      sheet.print(
        settings, setup: PrintSetup(paper: paper, ranges: job.ranges), send: job.send(pdfAt:))
      started()
    }
  }
}
