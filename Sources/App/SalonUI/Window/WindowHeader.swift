import GalleryFeatures
import GtkBridge
import Scheduling

/// The header bar, and the window's title.
@MainActor
final class WindowHeader {
  let root: Overlay
  let sidebarButton: Button = Button(icon: "sidebar-show-symbolic", .sidebar)

  private let trash: TrashZone
  /// The first to go when the window is narrow. The main menu has them too.
  private let extras: [Widget] = [
    Button(icon: "document-properties-symbolic", .details),
    Button(icon: "system-search-symbolic", .search),
  ]
  private let reaction: Reaction

  init(
    in window: Window, heading: Heading, navigation: Navigation, viewer: Viewer, menus: WindowMenus,
    trash: TrashZone
  ) {
    self.trash = trash
    let title = WindowTitle()
    let back = Button(icon: "go-previous-symbolic", .back)
    let addMenu = menus.addMenu()
    let bar = HeaderBar(
      start: [sidebarButton, back, addMenu], title: title,
      end: [menus.mainMenu(), trash.button] + extras)
    root = Overlay(bar, [trash.layer])
    trash.lie(over: root, title: title)
    reaction = .updatingWidgets { [weak window] in
      back.isVisible = viewer.current != nil || !navigation.source.acceptsDrops
      addMenu.isVisible = !back.isVisible
      title.set(title: heading.title, subtitle: heading.subtitle)
      window?.setTitle("\(heading.title) – Salon")
    }
    setNarrow(window.size.width < 570)
  }

  func setNarrow(_ isNarrow: Bool) {
    for button in extras { button.isVisible = !isNarrow }
  }
}
