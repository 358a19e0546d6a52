import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The header bars over the sidebar and over the pictures, and the window's title.
@MainActor
final class WindowHeader {
  let root: Overlay
  let overSidebar: HeaderBar
  let sidebarButton: Button = Button(icon: "sidebar-show-symbolic", toggling: .sidebar)

  private let trash: TrashZone
  private let searchButton: Button = Button(icon: "system-search-symbolic", toggling: .toggleSearch)
    .styled("search-button")
  private let menus: HeaderMenus
  private let reaction: Reaction

  init(
    in window: Window, heading: Heading, navigation: Navigation, viewer: Viewer,
    layout: WindowLayout,
    menus: HeaderMenus, trash: TrashZone, search: SearchTarget, bridge: DragDropBridge
  ) {
    self.trash = trash
    self.menus = menus
    overSidebar = HeaderBar(
      start: [searchButton],
      title: Label("Salon").styled("title"), end: [menus.mainMenu()]
    ).styled("flat")
    overSidebar.showWindowButtons(atStart: true, atEnd: false)

    let title = WindowTitle()
    let back = Button(icon: "go-previous-symbolic", .back)
    let filmstrip = Button(icon: "sidebar-show-symbolic", toggling: .filmstrip)
    let add = menus.addMenu()
    let filter = Button(icon: "salon-filter-symbolic", toggling: .toggleFilter)
    let board = Button(icon: "salon-board-symbolic", toggling: .board)
    let view = menus.viewMenu()
    let details = Button(icon: "salon-info-symbolic", toggling: .details)
    let delivering: [Widget] = [
      Button(icon: "salon-export-symbolic", .exportShown),
      Button(icon: "media-playback-start-symbolic", .present),
    ]
    // The menus that stand in for others are made only if they are ever needed.
    let standIns = Stack(.horizontal)
    var mainMenu: Widget?
    var overflow: Widget?
    let viewSlot = Stack(.horizontal, [view])
    var pictureMenu: Widget?
    let bar = HeaderBar(
      start: [sidebarButton, back, filmstrip, add], title: title,
      end: [standIns, details, trash.button] + delivering + [viewSlot, filter, board])
    // A plain bar would keep the window from being made narrow in one step, as tiling does.
    root = Overlay(ScrolledWindow(bar).sideways().sized(width: 340), [trash.layer])
    trash.lie(over: root, title: title)
    bridge.attach(search.interaction, to: searchButton)
    reaction = .updatingWidgets { [weak window, sidebarButton, searchButton] in
      searchButton.setStyle("drop-target", search.isHovered)
      let source = navigation.source
      let isViewing = viewer.current != nil
      let needsMainMenu = !layout.isNarrow && !layout.showsSidebar && !isViewing
      if needsMainMenu, mainMenu == nil { mainMenu = standIns.appending(menus.mainMenu()) }
      if layout.isNarrow, overflow == nil { overflow = standIns.appending(menus.overflowMenu()) }
      mainMenu?.isVisible = needsMainMenu
      overflow?.isVisible = layout.isNarrow
      standIns.isVisible = needsMainMenu || layout.isNarrow
      for button in delivering + [details, viewSlot, filter] { button.isVisible = !layout.isNarrow }
      if isViewing { filter.isVisible = false }
      board.isVisible = filter.isVisible
      sidebarButton.isVisible = !isViewing
      filmstrip.isVisible = isViewing && !layout.isNarrow && viewer.comparison == nil
      if isViewing, pictureMenu == nil { pictureMenu = viewSlot.appending(menus.viewerMenu()) }
      view.isVisible = !isViewing
      pictureMenu?.isVisible = isViewing
      let trashName = isViewing && !source.holdsTrash ? tr("Move to Trash") : tr("Trash")
      trash.button.named(trashName).setTooltip(trashName)
      back.isVisible = isViewing || !source.isPlace
      add.isVisible = !back.isVisible && !layout.isNarrow

      trash.button.setPressed(source.holdsTrash)
      bar.showWindowButtons(atStart: !layout.showsSidebar || isViewing, atEnd: true)
      title.set(title: heading.title, subtitle: heading.subtitle)
      window?.setTitle("\(heading.title) – Salon")
    }
  }
}

extension Stack {
  fileprivate func appending(_ child: Widget) -> Widget {
    append(child)
    return child
  }
}
