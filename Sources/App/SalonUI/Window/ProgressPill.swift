import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The overall progress of a long edit, import, export or backup, with Cancel.
@MainActor
final class ProgressPill {
  let root: Stack

  private let reaction: Reaction

  /// The pill is hidden while `progress` gives nil, and says `preparing` while the total is zero.
  private init(
    preparing: String = "", text: @escaping (_ current: String, _ total: String) -> String,
    progress: @escaping @MainActor () -> JobProgress?, cancel: @escaping @MainActor () -> Void
  ) {
    let label = Label().styled("numeric").ellipsized()
    let bar = ProgressBar().aligned(.fill, .center).sized(width: 100).named(tr("Progress"))
    let button = Button(tr("Cancel"), clicked: cancel).styled("pill", "small-pill")
    root = Stack(.horizontal, spacing: 12, [label, bar, button]).styled("osd", "progress-pill")
    reaction = .updatingWidgets { [root] in
      root.isVisible = progress() != nil
      guard let progress = progress() else { return }
      let (current, total) = (
        grouped(min(progress.done + 1, progress.total)), grouped(progress.total)
      )
      let count = progress.done > 0 ? " " + grouped(progress.done) : ""
      label.text = progress.total > 0 ? text(current, total) : preparing + count
      bar.setFraction(progress.total > 0 ? Double(progress.done) / Double(progress.total) : 0)
    }
  }

  static func all(of library: LibraryModel, adding: AddCommands) -> [ProgressPill] {
    let (imports, foreign, exports, backup) = (
      library.imports, library.foreignImports, library.exports, library.backup
    )
    return [
      ProgressPill(
        text: { [edit = library.longEdit] _, _ in edit.label },
        progress: { [edit = library.longEdit] in edit.progress },
        cancel: library.longEdit.cancel),
      ProgressPill(
        text: { tr("Adding \($0) of \($1)") }, progress: { imports.progress },
        cancel: adding.cancelAll),
      ProgressPill(
        preparing: tr("Reading…"), text: { tr("Importing \($0) of \($1)") },
        progress: { foreign.progress }, cancel: foreign.cancel),
      ProgressPill(
        text: {
          let waiting = exports.waitingCount
          return tr("Exporting \($0) of \($1)")
            + (waiting == 0 ? "" : " · " + tr(waiting, "{n} more waiting"))
        }, progress: { exports.progress }, cancel: exports.cancel),
      ProgressPill(
        preparing: tr("Backing up…"), text: { tr("Backing up \($0) of \($1)") },
        progress: { backup.progress }, cancel: backup.cancel),
    ]
  }
}
