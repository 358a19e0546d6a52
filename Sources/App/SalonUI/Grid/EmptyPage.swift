import GalleryFeatures
import GtkBridge
import Localization
import Texts

/// What a grid with no cells shows: why it is empty, or that it is still being read.
@MainActor
final class EmptyPage {
  let layers: [Widget]

  private let button: Button = Button(.addPictures).styled("pill", "suggested-action").aligned(
    .center, .center)
  private let page: StatusPage
  private let spinner: Spinner = Spinner(size: 32).aligned(.center, .center).named(tr("Loading"))

  init() {
    page = StatusPage(child: button)
    layers = [page, spinner]
  }

  /// Shows the page for these empty contents, or hides it for nil.
  func show(_ contents: GalleryContents?) {
    spinner.isVisible = contents?.isLoaded == false
    page.isVisible = contents?.isEmpty == true
    guard let contents, contents.isEmpty else { return }
    button.isVisible = contents.source.acceptsDrops
    switch contents.source {
    case .gallery:
      page.set(
        icon: "image-x-generic-symbolic", title: tr("Drag Pictures Here"),
        description: tr("Bring them from a browser or a file manager, then drag them into order.")
          + "\n" + tr("Salon keeps its own copies and never touches the source files."))
    case .trash:
      page.set(
        icon: "user-trash-symbolic", title: tr("No Deleted Pictures"),
        description: tr(
          "What you drop on the trash waits here until you restore it or delete it for ever."))
    case .shelf:
      page.set(
        icon: ShelfView.iconName, title: tr("The Shelf Is Empty"),
        description: tr(
          "Gather pictures from any gallery by dropping them on the shelf, and carry them off as one."
        ))
    case .search(let words):
      page.set(
        icon: "system-search-symbolic", title: tr("No Results"),
        description: tr("No title, note or address holds “\(words.shortened(to: 60))”."))
    }
  }
}
