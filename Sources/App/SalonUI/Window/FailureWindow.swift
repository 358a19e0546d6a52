import GalleryStore
import GtkBridge
import Localization
import Texts

/// Stands in for the gallery while the library cannot be opened, and offers to recover a damaged one.
@MainActor
final class FailureWindow {
  let window: Window

  private let page: StatusPage
  private let button: Button
  private let spinner: Spinner = Spinner(size: 32).aligned(.center, .center).named(tr("Recovering"))

  init(in application: Application, recover: @escaping @MainActor () -> Void) {
    button = Button(tr("Recover Library"), clicked: recover).styled("pill", "suggested-action")
      .aligned(
        .center, .center)
    page = StatusPage(child: Stack(.vertical, [button, spinner])).expanding(vertically: true)
    window = Window(of: application, width: 640, height: 520)
    window.setTitle("Salon")
    window.setContent(
      Stack(
        .vertical,
        [HeaderBar(start: [], title: Label("Salon").styled("title"), end: []).styled("flat"), page])
    )
  }

  /// `offer` says what a recovery would do, if one would help.
  func show(_ error: any Error, in library: LibraryLocation, offer: String?) {
    (button.isVisible, spinner.isVisible) = (offer != nil, false)
    page.set(
      icon: "dialog-warning-symbolic",
      title: offer == nil ? tr("The Library Cannot Be Opened") : tr("The Library Is Damaged"),
      description:
        "\(error).\n\n".capitalizingFirstLetter
        + (offer ?? tr("Nothing in \(library.root) has been changed."))
    )
    window.present()
    button.grabFocus()
  }

  func showRecovering() {
    (button.isVisible, spinner.isVisible) = (false, true)
    page.set(icon: "document-revert-symbolic", title: tr("Recovering the Library"), description: "")
    window.present()
  }
}
