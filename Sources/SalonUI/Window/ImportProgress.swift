import GalleryFeatures
import GtkBridge
import SystemSupport

/// The overall progress of a long import, with Cancel.
@MainActor
final class ImportProgress {
  let root: Stack

  private let imports: ImportCoordinator
  private let label: Label = Label().styled("numeric").ellipsized()
  private let bar: ProgressBar = ProgressBar().aligned(.fill, .center).sized(width: 100).named(
    "Import Progress")

  init(imports: ImportCoordinator) {
    self.imports = imports
    let cancel: Button = Button("Cancel") { [weak imports] in imports?.cancelAll() }.styled(
      "pill", "small-pill")
    root = Stack(.horizontal, spacing: 12, [label, bar, cancel]).styled("osd", "import-progress")
      .aligned(.center, .start)
    imports.progressDidChange.observe(self) { $0.update() }
    update()
  }

  private func update() {
    root.isVisible = imports.progress != nil
    guard let (done, total) = imports.progress else { return }
    label.text = "Adding \(grouped(min(done + 1, total))) of \(grouped(total))"
    bar.setFraction(Double(done) / Double(total))
  }
}
