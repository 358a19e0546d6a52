import GalleryFeatures
import GtkBridge
import Localization

/// The field that searches every gallery as the user types.
@MainActor
final class SearchBar {
  let root: Stack
  /// The focus should go to the results, or back to the gallery.
  var didLeave: @MainActor () -> Void = {}

  private let grid: Grid
  private let field: TextField = TextField(
    placeholder: tr("Search titles, notes, #tags and addresses")
  )
  .named(tr("Search"))
  .showing(icon: "system-search-symbolic").expanding(horizontally: true)

  init(grid: Grid) {
    self.grid = grid
    root = Stack(.horizontal, [field]).styled("search-bar")
    root.isVisible = false
    field.onChange { [weak self] in if let self, root.isVisible { grid.search(field.text) } }
    field.onKey { [weak self] key in
      guard ["Escape", "Down", "Return"].contains(key.name) else { return false }
      if key.name == "Escape" { self?.close() }
      self?.didLeave()
      return true
    }
    grid.didChange.observe(self) { $0.followGrid() }
  }

  func open() {
    root.isVisible = true
    field.beginEditing()
    grid.prepareSearch()
  }

  func close() {
    if case .search = grid.contents.scope { grid.show(grid.home) }
    hide()
  }

  /// Choosing a gallery or the trash ends the search.
  private func followGrid() {
    if case .search = grid.contents.scope { return }
    if root.isVisible, !field.text.allSatisfy(\.isWhitespace) { hide() }
  }

  private func hide() {
    root.isVisible = false
    field.text = ""
  }
}
