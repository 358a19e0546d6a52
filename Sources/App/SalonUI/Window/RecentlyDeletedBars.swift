import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// What lies above the grid while it shows the trash, where no toast covers it.
@MainActor
final class RecentlyDeletedBars {
  let galleries: ScrolledWindow
  let actions: Stack

  private let grid: Grid
  private let rows: Stack = Stack(.vertical, spacing: 6).styled("deleted-galleries")
  private let deleteForever: @MainActor (Gallery) -> Void
  private var shown: [Gallery] = []

  init(grid: Grid, deleteForever: @escaping @MainActor (Gallery) -> Void) {
    self.grid = grid
    self.deleteForever = deleteForever
    galleries = ScrolledWindow(rows).fitting(upToHeight: 190).styled("view")
    let empty = Button(tr("Empty Trash"), action: "empty-trash").styled(
      "destructive-action"
    )
    .aligned(.end, .center).expanding(horizontally: true)
    let delete = Button(
      icon: "edit-delete-symbolic", name: tr("Delete Forever"), action: "delete-forever")
    actions = Stack(
      .horizontal, spacing: 6, [Button(tr("Restore"), action: "restore"), delete, empty]
    )
    .styled("trash-actions")
    grid.didChange.observe(self) { $0.update() }
    update()
  }

  private func update() {
    actions.isVisible = grid.contents.scope == .trash
    let deleted: [Gallery] = actions.isVisible ? grid.session.trashedGalleries : []
    galleries.isVisible = !deleted.isEmpty
    guard deleted != shown else { return }
    shown = deleted
    rows.setChildren(deleted.map(row))
  }

  private func row(for gallery: Gallery) -> Widget {
    let name = Label(gallery.name).ellipsized().leading().styled("heading")
    let count = Label(tr("Gallery of \(pictureCount(gallery.count))"))
      .ellipsized().leading().styled("dim-label", "caption")
    let restore = Button(tr("Restore")) { [weak grid] in
      grid?.session.restoreGallery(gallery.id)
    }.named(tr("Restore \(gallery.name)"))
    let delete = Button(icon: "edit-delete-symbolic", name: tr("Delete Gallery Forever")) {
      [deleteForever] in deleteForever(gallery)
    }
    return Stack(
      .horizontal, spacing: 6,
      [
        Stack(.vertical, [name, count]).expanding(horizontally: true),
        restore.aligned(.end, .center), delete.styled("flat").aligned(.end, .center),
      ]
    ).styled("card")
  }
}
