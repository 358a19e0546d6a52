import GalleryModel
import GalleryStore
import Importing
import Localization
import Texts

/// Words an import's summary for one window, and shows the pictures that were there already.
@MainActor
final class ImportReporter {
  private let editor: WindowEditor
  private let navigation: Navigation
  private let notices: Inbox<Notice>

  private let twins: TwinReporter

  init(editor: WindowEditor, navigation: Navigation, notices: Inbox<Notice>, twins: TwinReporter) {
    self.twins = twins
    self.editor = editor
    self.navigation = navigation
    self.notices = notices
  }

  /// Posts nothing if every picture was added and no folder was opened.
  func report(_ summary: ImportSummary) {
    if summary.addedCount == 0, let first = summary.repeats.first {
      navigation.reveal(summary.repeats.map(\.duplicate.kept), in: first.duplicate.gallery)
    }
    twins.report(twinsOf: summary.added)
    guard let text = Self.text(for: summary) else { return }
    let addAnyway = Notice.Action(label: tr("Add Anyway")) { [editor] in
      editor.perform { try Self.addAnyway(summary.repeats, in: $0) }
    }
    notices.post(
      Notice(
        text, problems: (summary.failures + summary.warnings).map(explain),
        action: summary.repeats.isEmpty ? nil : addAnyway))
  }

  private static func text(for summary: ImportSummary) -> String? {
    let failures = summary.failures
    let repeats = summary.repeats
    if !summary.hadFolders, failures.count + repeats.count + summary.warnings.count <= 1 {
      if let warning = summary.warnings.first {
        return sentences(tr("“\(warning.name)” was added."), explain(warning.error))
      }
      if let failure = failures.first {
        return sentences(tr("“\(failure.name)” was not added."), explain(failure.error))
      }
      return repeats.first.map {
        tr("“\($0.duplicate.keptTitle.shortened(to: 40))” is already in this gallery")
      }
    }
    let names = failures.prefix(2).map(\.name) + (failures.count > 2 ? ["…"] : [])
    var parts: [String] = []
    if summary.addedCount > 0 {
      parts.append(tr(summary.addedCount, "{n} picture added.", "{n} pictures added."))
    }
    if summary.wasEmpty, failures.isEmpty { parts.append(tr("No pictures found.")) }
    if !repeats.isEmpty { parts.append(tr(repeats.count, "{n} already in this gallery.")) }
    if !failures.isEmpty {
      parts.append(tr(failures.count, "{n} not added (\(names.joined(separator: ", ")))."))
    }
    if !summary.warnings.isEmpty {
      parts.append(tr(summary.warnings.count, "{n} warning.", "{n} warnings."))
    }
    if summary.passedOverCount > 0 {
      parts.append(
        tr(summary.passedOverCount, "{n} other file passed over.", "{n} other files passed over."))
    }
    return parts.isEmpty ? nil : parts.joined(separator: " ")
  }

  /// Copies each picture that was there already to where its duplicate was dropped.
  private nonisolated static func addAnyway(
    _ repeats: [ImportSummary.Repeat], in library: Transaction
  )
    throws -> Effect
  {
    let edits: [Edit] = try repeats.compactMap { item in
      guard let kept = try library.pictures[item.duplicate.kept], let original = kept.original
      else { return nil }
      var plan = ImportPlan(
        candidates: [.file(library.location.path(of: original).uri)], caption: item.title,
        source: kept.source, page: kept.page)
      plan.allowsDuplicate = true
      return .add(
        [try plan.arrival()], to: Destination(kept.gallery, before: item.duplicate.dropped))
    }
    return try library.apply(.sequence(edits))
  }
}
