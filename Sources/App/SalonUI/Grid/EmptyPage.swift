import GalleryFeatures
import GtkBridge
import Localization

/// What a grid with no cells shows: why it is empty, or that it is still being read.
@MainActor
final class EmptyPage {
  let layers: [Widget]

  private let button: Button = Button(tr("Add Pictures…"), action: "add-pictures").styled(
    "pill", "suggested-action"
  ).aligned(.center, .center)
  private let page: StatusPage
  private let spinner: Spinner = Spinner(size: 32).aligned(.center, .center).named(tr("Loading"))

  init() {
    page = StatusPage(child: button)
    layers = [page, spinner]
  }

  /// Nil hides it.
  func show(_ grid: Grid?) {
    spinner.isVisible = grid?.contents.isLoaded == false
    page.isVisible = grid?.isEmpty == true
    guard let grid, grid.isEmpty else { return }
    button.isVisible = grid.contents.gallery != nil
    switch grid.contents.scope {
    case .gallery:
      page.set(
        icon: "image-x-generic-symbolic", title: tr("Drag Pictures Here"),
        description: tr("Bring them from a browser or a file manager, then drag them into order.")
          + "\n" + tr("Salon keeps its own copies and never touches the source files."))
    case .trash:
      page.set(
        icon: "user-trash-symbolic", title: tr("No Deleted Pictures"),
        description:
          tr("What you drop on the trash waits here until you restore it or delete it for ever."))
    case .search(let words):
      page.set(
        icon: "system-search-symbolic", title: tr("No Results"),
        description: tr("No title, note or address holds “\(words.prefix(60))”."))
    }
  }
}
