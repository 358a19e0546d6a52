import DragDrop
import GtkBridge
import Localization

/// The overall progress of a long import or export, with Cancel.
@MainActor
final class ProgressPill {
  let root: Stack

  private let text: (String, String) -> String
  private let progress: @MainActor () -> (done: Int, total: Int)?
  private let label: Label = Label().styled("numeric").ellipsized()
  private let bar: ProgressBar = ProgressBar().aligned(.fill, .center).sized(width: 100).named(
    tr("Progress"))

  /// It is hidden while `progress` gives nil.
  init(
    _ text: @escaping (_ current: String, _ total: String) -> String, changes: ChangeSignal,
    cancel: @escaping @MainActor () -> Void,
    progress: @escaping @MainActor () -> (done: Int, total: Int)?
  ) {
    self.text = text
    self.progress = progress
    root = Stack(
      .horizontal, spacing: 12,
      [label, bar, Button(tr("Cancel"), clicked: cancel).styled("pill", "small-pill")]
    ).styled("osd", "progress-pill")
    changes.observe(self) { $0.update() }
    update()
  }

  private func update() {
    root.isVisible = progress() != nil
    guard let (done, total) = progress() else { return }
    label.text = text(grouped(min(done + 1, total)), grouped(total))
    bar.setFraction(Double(done) / Double(total))
  }
}
