import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Localization
import Messages

/// What a grid with no cells shows: why it is empty, or that it is still being read.
@MainActor
final class EmptyPage {
  let layers: [Widget]

  private let add: Button = Button(.addPictures).styled("pill", "suggested-action").aligned(
    .center, .center)
  private let editQuery: Button = Button(.editQuery).styled("pill").aligned(.center, .center)
  private let showInside: Button = Button(.showInside).styled("pill").aligned(.center, .center)
  private let showMore: Button = Button(.showMore).styled("pill").aligned(.center, .center)
  private let lessons: GestureLessons = GestureLessons()
  private let page: StatusPage
  private let spinner: Spinner = Spinner(size: 32).aligned(.center, .center).named(tr("Loading"))

  init() {
    page = StatusPage(
      child: Stack(.vertical, spacing: 24, [lessons.root, add, editQuery, showInside, showMore]))
    layers = [page, spinner]
  }

  /// Nil hides the page.
  func show(_ emptiness: Emptiness?) {
    spinner.isVisible = emptiness == .notReadYet
    let content = emptiness.flatMap(Self.content)
    page.isVisible = content != nil
    guard let emptiness, let content else { return }
    page.set(icon: content.icon, title: content.title, description: content.text)
    lessons.root.isVisible = emptiness == .library
    add.isVisible = emptiness == .library || emptiness == .gallery
    showInside.isVisible = emptiness == .parent

    showMore.isVisible = emptiness == .noResults(.done)
    editQuery.isVisible = if case .wrongQuery = emptiness { true } else { false }
  }

  private static func content(for emptiness: Emptiness) -> (
    icon: String?, title: String, text: String
  )? {
    switch emptiness {
    case .notReadYet: nil
    case .library:
      (
        nil, tr("Drag Pictures Here"),
        tr("Salon keeps its own copies and never touches the source files.")
      )
    case .gallery:
      (
        "image-x-generic-symbolic", tr("Drag Pictures Here"),
        tr("Bring them from a browser, a file manager or another gallery.")
      )
    case .parent:
      (
        "folder-symbolic", tr("No Pictures of Its Own"),
        tr("Drag some here, or open a gallery inside this one.")
      )
    case .trash:
      (
        "user-trash-symbolic", tr("No Pictures in the Trash"),
        tr("What you move to the trash waits here until you restore it or delete it for ever.")
      )
    case .shelf:
      (
        ShelfView.iconName, tr("The Shelf Is Empty"),
        tr(
          "Gather pictures from any gallery by dropping them on the shelf, and carry them off as one."
        )
      )
    case .nothingRecent:
      (
        "document-open-recent-symbolic", tr("Nothing New"),
        tr("No picture was added in the last \(Scope.recentDays) days.")
      )
    case .noResults(.noModel):
      (
        "system-search-symbolic", tr("No Results"),
        tr("Without the search model, which is in Preferences, words are found only in texts.")
      )
    case .noResults:
      ("system-search-symbolic", tr("No Results"), tr("No picture meets every term."))
    case .noDuplicates:
      (
        "edit-copy-symbolic", tr("No Duplicates"),
        tr("No two pictures were found to be copies of each other.")
      )
    case .wrongQuery(let problem):
      ("dialog-warning-symbolic", tr("The Query Is Wrong"), explain(problem))
    }
  }
}
