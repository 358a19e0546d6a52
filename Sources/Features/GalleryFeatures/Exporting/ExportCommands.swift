import Exchange
import GalleryModel
import Importing
import Localization
import Messages
import Posix
import Texts

/// Exports and prints for one window, and words the results.
@MainActor
package struct ExportCommands {
  let runner: ExportRunner
  let selection: SelectionModel
  let viewer: Viewer
  let board: ShownBoard
  let galleries: GalleryIndex
  let heading: Heading
  let preferences: Preferences
  let portal: PortalTransfers
  let notices: Inbox<Notice>

  /// What can be exported now, from the least to the most.
  package var subjects: [ExportSubject] {
    let contents = selection.contents
    let (name, gallery) = (heading.fullSourceName, contents.source.anyGallery)
    func subject(_ kind: ExportSubject.Kind, _ ids: [PictureID]?, count: Int) -> ExportSubject {
      ExportSubject(kind: kind, name: name, count: count, ids: ids, gallery: gallery)
    }
    var selected =
      selection.count > 0 ? [subject(.selection, selection.orderedIDs, count: selection.count)] : []
    let shown = contents.slots.itemIDs.compactMap(\.picture)
    if let scene = board.restingScene, viewer.current == nil {
      selected.append(subject(.board, shown, count: shown.count))
      selected[selected.count - 1].board = scene
    }
    guard contents.source.isWholeGallery, let gallery else {
      var all = subject(.shown, shown, count: shown.count)
      all.isComplete = gallery != nil && !contents.source.isFiltered
      return selected + [all]
    }
    let counts = galleries.tree.subtree(of: gallery).map(\.count)
    let ids = contents.isLoaded && contents.outline.hiddenCount == 0 ? shown : nil
    var whole = [subject(.gallery, ids, count: counts.first ?? 0)]
    if counts.count > 1 { whole.append(subject(.tree, ids, count: counts.reduce(0, +))) }
    whole[whole.count - 1].isComplete = true
    return selected + whole
  }

  /// `ofSelection` is nil if the user has not said, and then a selection counts if it has several pictures or
  /// is in the viewer. Without a `format`, the sheet is as it was left, except that a board starts as a picture.
  package func makeSheet(format: ExportFormat? = nil, ofSelection: Bool? = nil) -> ExportSheet {
    let subjects = subjects
    let isOnBoard = subjects.contains { $0.kind == .board }
    let isOfSelection =
      ofSelection ?? ((selection.count > 1 && !isOnBoard) || viewer.current != nil)
    let remembered = preferences.exports.format
    let startsAsPicture = isOnBoard && !isOfSelection && remembered.isFolder
    let format = format ?? (startsAsPicture ? .image : remembered)
    let prefersTree = format == .salon
    let index = subjects.firstIndex { subject in
      switch subject.kind {
      case .selection: isOfSelection
      case .gallery: subject.count > 0 && !prefersTree
      case .board: !prefersTree
      case .shown, .tree: true
      }
    }
    return ExportSheet(
      subjects: subjects, chosen: index ?? subjects.count - 1,
      gallery: selection.contents.source.anyGallery,
      format: format, commands: self)
  }

  func export(
    _ subject: ExportSubject, settings: ExportSettings, front: FrontMatter, to uri: String
  ) {
    let failure = tr("Nothing was exported.")
    guard let path = FileURI.path(of: uri) else {
      return notices.post(Notice(failure, because: GestureError.notLocal(uri: uri.withoutLogin)))
    }
    preferences.exports.folder = path.parent.uri
    let read: ExportRunner.Reading = { library in
      var order = ExportOrder(
        try subject.read(for: settings.format, from: library), settings: settings, front: front)
      if settings.format == .image {
        order.settings.codec = ExportSettings.Codec(name: path.name) ?? order.boardCodec
      }
      return order
    }
    let name = path.name.shortened(to: 40)
    runner.export(read, count: subject.count, to: path) { result in
      report(
        result, of: ExportedFile(path: path, format: settings.format, portal: portal),
        failure: failure
      ) {
        tr($0, "{n} picture exported to “\(name)”.", "{n} pictures exported to “\(name)”.")
      }
    }
  }

  /// `send` gives a PDF to the printer.
  func print(
    _ subject: ExportSubject, settings: ExportSettings, front: FrontMatter, setup: PrintSetup,
    send: @escaping @MainActor (FilePath) async throws -> Void
  ) {
    let read: ExportRunner.Reading = { library in
      var order = ExportOrder(
        try subject.read(for: .pdf, from: library), settings: settings, front: front)
      order.printing = setup
      return order
    }
    runner.print(read, count: subject.count, send: send) { result in
      report(result, of: nil, failure: tr("Nothing was printed.")) {
        tr($0, "{n} picture sent to the printer.", "{n} pictures sent to the printer.")
      }
    }
  }

  private func report(
    _ result: Result<ExportReport, any Error>, of file: ExportedFile?, failure: String,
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
        report.remarks.isEmpty ? nil : report.remarkTexts.joined(separator: " "))
      notices.post(Notice(text, problems: report.leftOut.map(explain), file: file))
    } catch {
      let text = sentences(failure, explain(error))
      let leftOut = (error as? ExportError)?.leftOut ?? []
      notices.post(Notice(text, problems: [text] + leftOut.map(explain)))
    }
  }
}
