import GalleryStore
import GtkBridge
import SystemSupport

/// Says why the library cannot be opened, for those who did not start Salon from a terminal.
@MainActor
func showFailureWindow(in application: Application, library: LibraryLocation, error: any Error) {
  let page: StatusPage = StatusPage().expanding(vertically: true)
  page.set(
    icon: "dialog-warning-symbolic", title: "The Library Cannot Be Opened",
    description:
      "\("\(error)".capitalizingFirstLetter).\n\nNothing in \(library.root) has been changed.")
  let window: Window = Window(of: application, width: 640, height: 480)
  window.setTitle("Salon")
  window.setContent(
    Stack(
      .vertical,
      [HeaderBar(start: [], title: Label("Salon").styled("title"), end: []).styled("flat"), page]))
  window.present()
}
