import GalleryFeatures
import GtkBridge
import Localization
import Scheduling
import Texts

/// The field that searches every gallery as the user types. It lies in a plain box: a `GtkSearchBar`
/// slides in, which would resize the grid on every frame of the slide.
@MainActor
final class SearchBar {
  let root: Stack

  private let navigation: Navigation
  private let field: TextField = TextField(
    searchingFor: tr("Search titles, notes, #tags and addresses")
  )
  .named(tr("Search")).expanding(horizontally: true)
  private var reaction: Reaction?

  /// `didLeave` is called when the focus should go to the results, or back to the gallery.
  init(navigation: Navigation, didLeave: @escaping @MainActor () -> Void) {
    self.navigation = navigation
    root = Stack(.horizontal, [field]).styled("search-bar")
    root.isVisible = false
    field.onChange { [weak self] in if let self, root.isVisible { navigation.search(field.text) } }
    field.onKey { [weak self] key in
      guard ["Escape", "Down", "Return"].contains(key.name) else { return false }
      if key.name == "Escape" { self?.close() }
      didLeave()
      return true
    }
    reaction = .updatingWidgets { [weak self] in self?.followNavigation() }
  }

  func open() {
    root.isVisible = true
    field.beginEditing()
    navigation.prepareSearch()
  }

  func close() {
    if navigation.source.isSearch { navigation.goHome() }
    hide()
  }

  /// Choosing a gallery or the trash ends the search.
  private func followNavigation() {
    if !navigation.source.isSearch, root.isVisible, !field.text.trimmed.isEmpty { hide() }
  }

  private func hide() {
    root.isVisible = false
    field.text = ""
  }
}
