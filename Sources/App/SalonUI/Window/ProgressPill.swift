import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The overall progress of a long import or export, with Cancel.
@MainActor
final class ProgressPill {
  let root: Stack

  private let reaction: Reaction

  /// The pill is hidden while `progress` gives nil.
  init(
    text: @escaping (_ current: String, _ total: String) -> String,
    progress: @escaping @MainActor () -> JobProgress?, cancel: @escaping @MainActor () -> Void
  ) {
    let label = Label().styled("numeric").ellipsized()
    let bar = ProgressBar().aligned(.fill, .center).sized(width: 100).named(tr("Progress"))
    let button = Button(tr("Cancel"), clicked: cancel).styled("pill", "small-pill")
    root = Stack(.horizontal, spacing: 12, [label, bar, button]).styled("osd", "progress-pill")
    reaction = .updatingWidgets { [root] in
      root.isVisible = progress() != nil
      guard let progress = progress() else { return }
      label.text = text(grouped(min(progress.done + 1, progress.total)), grouped(progress.total))
      bar.setFraction(Double(progress.done) / Double(progress.total))
    }
  }
}
