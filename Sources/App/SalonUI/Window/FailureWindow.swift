import GalleryStore
import GtkBridge
import Localization

/// Stands in for the gallery while the library cannot be opened, with the way out if there is one.
@MainActor
final class FailureWindow {
  let window: Window

  private let page: StatusPage
  private let recoverButton: Button
  private let reopenButton: Button
  private let spinner: Spinner = Spinner(size: 32).aligned(.center, .center).named(tr("Recovering"))

  init(
    in application: Application, recover: @escaping @MainActor () -> Void,
    reopen: @escaping @MainActor () -> Void
  ) {
    recoverButton = Button(tr("Recover Library"), clicked: recover)
    reopenButton = Button(tr("Reopen Library"), clicked: reopen)
    for button in [recoverButton, reopenButton] {
      button.styled("pill", "suggested-action").aligned(.center, .center)
    }
    page = StatusPage(child: Stack(.vertical, [recoverButton, reopenButton, spinner])).expanding(
      vertically: true)
    window = Window(of: application, width: 640, height: 520)
    window.setTitle("Salon")
    let header = HeaderBar(start: [], title: Label("Salon").styled("title"), end: []).styled("flat")
    window.setContent(Stack(.vertical, [header, page]))
  }

  /// `offer` says what a recovery would do.
  func showDamage(_ error: any Error, offer: String) {
    show(
      recoverButton, title: tr("The Library Is Damaged"),
      description: explain(error) + "\n\n" + offer)
  }

  func showFailure(_ error: any Error, in library: LibraryLocation) {
    let advice =
      error.isLibraryDisplacement
      ? tr(
        "Put it back, and reopen it here. To use it where it is now, start Salon with “--library” and its folder."
      )
      : tr("Nothing in \(library.root) has been changed.")
    show(
      error.isLibraryDisplacement ? reopenButton : nil, title: tr("The Library Cannot Be Opened"),
      description: explain(error) + "\n\n" + advice)
  }

  func showRecovering() {
    show(
      spinner, icon: "document-revert-symbolic", title: tr("Recovering the Library"),
      description: "")
  }

  private func show(
    _ control: Widget?, icon: String = "dialog-warning-symbolic", title: String, description: String
  ) {
    for candidate in [recoverButton, reopenButton, spinner] {
      candidate.isVisible = candidate === control
    }
    page.set(icon: icon, title: title, description: description)
    window.present()
    control?.grabFocus()
  }
}
