import Exchange
import GalleryModel
import Importing
import Localization
import Posix
import Texts

/// Exports and prints for one window, and words the results.
@MainActor
package struct ExportCommands {
  let runner: ExportRunner
  let selection: SelectionModel
  let heading: Heading
  let notices: Inbox<Notice>

  /// The selection if it has several pictures, and else all that the grid shows, folded or not.
  package var subject: ExportSubject {
    let contents = selection.contents
    let isSelection = selection.count > 1

    let isWhole = !isSelection && contents.source.isWholeGallery
    return ExportSubject(
      name: heading.fullSourceName,
      ids: isSelection ? selection.orderedIDs : contents.slots.itemIDs.compactMap(\.picture),
      gallery: contents.source.gallery,
      isWholeGallery: isWhole, hasFoldedPictures: isWhole && contents.outline.hiddenCount > 0)
  }

  package func export(
    _ subject: ExportSubject, as format: ExportFormat, page: PageSetup = PageSetup(), to uri: String
  ) {
    let failure = tr("Nothing was exported.")
    guard let path = FileURI.path(of: uri) else {
      return notices.post(Notice(failure, because: GestureError.notLocal(uri: uri.withoutLogin)))
    }
    let name = path.name.shortened(to: 40)
    runner.export(subject, as: format, page: page, to: path) { result in
      report(result, failure: failure) {
        tr($0, "{n} picture exported to “\(name)”.", "{n} pictures exported to “\(name)”.")
      }
    }
  }

  /// `send` gives a PDF to the printer.
  package func print(
    _ subject: ExportSubject, page: PageSetup,
    send: @escaping @MainActor (FilePath) async throws -> Void
  ) {
    runner.print(subject, page: page, send: send) { result in
      report(result, failure: tr("Nothing was printed.")) {
        tr($0, "{n} picture sent to the printer.", "{n} pictures sent to the printer.")
      }
    }
  }

  private func report(
    _ result: Result<ExportReport, any Error>, failure: String,
    success: (_ count: Int) -> String
  ) {
    do {
      let report = try result.get()
      let lost = report.leftOut.count
      let unloaded = report.unloaded
      let text = sentences(
        success(report.written),
        lost > 0 ? tr(lost, "{n} was left out.", "{n} were left out.") : nil,
        unloaded > 0 ? tr(unloaded, "{n} had not loaded.") : nil,
        report.lacksAdjustments ? AdjustedImage.unadjustedRemark : nil)
      notices.post(Notice(text, problems: report.leftOut.map(explain)))
    } catch {
      let text = sentences(failure, explain(error))
      let leftOut = (error as? ExportError)?.leftOut ?? []
      notices.post(Notice(text, problems: [text] + leftOut.map(explain)))
    }
  }
}
