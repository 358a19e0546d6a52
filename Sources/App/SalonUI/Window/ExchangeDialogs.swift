import Exchange
import GalleryFeatures
import GtkBridge
import Importing
import Localization

/// Asks where an export goes, what to print on, and which collection to import.
@MainActor
struct ExchangeDialogs {
  let window: Window
  let grid: Grid

  func export(as format: ExportFormat) {
    let (subject, exports): (Exports.Subject, Exports) = (
      Exports.Subject(of: grid), grid.session.exports
    )
    let paper = Window.Choice(label: tr("Paper"), options: ["A4", tr("Letter")])
    let layout = Window.Choice(
      label: tr("Layout"), options: [tr("Contact Sheet"), tr("One Picture a Page")])
    let captions = Window.Choice(
      label: tr("Captions"), options: [tr("Titles"), tr("None")])
    window.chooseDestination(
      tr("Export"), name: subject.suggestedName(for: format),
      choices: format == .pdf ? [paper, layout, captions] : []
    ) { uri, picks in
      var page = PageSetup()
      if format == .pdf {
        (page.paper, page.layout, page.hasCaptions) = (
          PageSetup.Paper.allCases[picks[0]], PageSetup.Layout.allCases[picks[1]], picks[2] == 0
        )
      }
      guard let path = FileURI.path(of: uri) else { return refuse(uri, tr("Nothing was exported")) }
      exports.export(subject, as: format, page: page, to: path)
    }
  }

  /// Titles are printed if the grid shows them.
  func print(layout: PageSetup.Layout) {
    let subject = Exports.Subject(of: grid)
    window.askToPrint(tr("Print \(subject.name)")) { [session = grid.session] job, isLetter in
      var page = PageSetup()
      (page.paper, page.layout, page.hasCaptions) = (
        isLetter ? .letter : .a4, layout, session.preferences.showsCaptions
      )
      session.exports.print(subject, page: page, send: job.send(pdfAt:))
    }
  }

  func importCollection() {
    window.chooseFiles(tr("Import"), filter: (tr("All Files"), [])) { uris in
      Task {
        for uri in uris {
          if let path = FileURI.path(of: uri) {
            await grid.session.imports.importCollection(at: path)
          } else {
            refuse(uri, tr("Nothing was imported"))
          }
        }
      }
    }
  }

  private func refuse(_ uri: String, _ outcome: String) {
    grid.session.notify(Notice(outcome, because: Refusal(tr("\(uri) is not on this computer"))))
  }
}
