import Exchange
import FlowLayout
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Localization
import Scheduling
import Texts

/// A window's menus, made from the table of `WindowAction`s.
@MainActor
final class WindowMenus {
  private let selection: SelectionModel
  private let galleries: GalleryIndex
  private let slider: Slider
  private let sliderReaction: Reaction

  init(
    selection: SelectionModel, galleries: GalleryIndex, viewport: GridViewport,
    preferences: Preferences
  ) {
    self.selection = selection
    self.galleries = galleries
    // The scale is logarithmic, so that each bit of travel changes the size by the same share.
    let sizes = log(Preferences.cellSizes.lowerBound)...log(Preferences.cellSizes.upperBound)
    slider = Slider(sizes, step: 0.1) { [weak viewport] in viewport?.setCellSize(exp($0)) }
    slider.named(tr("Picture Size")).expanding(horizontally: true).sized(width: 170)
    sliderReaction = .updatingWidgets { [slider] in slider.setValue(log(preferences.cellSize)) }
  }

  func addMenu() -> Widget {
    MenuButton(
      icon: "list-add-symbolic", name: tr("Add"),
      [items(.addPictures, .addURL, .paste), items(.nameNewGallery, .importCollection)])
  }

  func mainMenu() -> Widget {
    let size = Stack(.horizontal, [Icon("zoom-out-symbolic"), slider, Icon("zoom-in-symbolic")])
      .styled("size-slider")
    let arrangements: [MenuItem] = FlowStyle.Arrangement.choices.map {
      .option($0.title, action: ValueAction.arrangement.rawValue, value: $0.value.rawValue)
    }
    return MenuButton(
      icon: "open-menu-symbolic", name: tr("Main Menu"), isPrimary: true,
      [
        [.custom(size)],
        arrangements + items(.captions),
        items(.undo, .redo) + [sortMenu(tr("Sort"))],
        items(.search, .details, .slideshow, .openShelf),
        [exportMenu(tr("Export or Print"))] + items(.renameGallery, .deleteGallery),
        items(.newWindow),
        items(.preferences, .shortcuts, .about),
      ])
  }

  func pictureMenu() -> [[MenuItem]] {
    let source = selection.contents.source
    guard !source.holdsTrash else { return [items(.restore), items(.deleteForever, .emptyTrash)] }
    guard selection.count > 0 else {
      return [
        items(.addPictures, .paste) + [itemIfEnabled(.placeShelf)],
        items(.selectAll) + [sortMenu(tr("Sort Gallery"))],
      ]
    }
    let isSeveral = selection.count > 1
    let repairs = [WindowAction.retry, .refetch].map(itemIfEnabled)
    // On the shelf, Delete takes pictures off it, so the item must not show that key.
    let keylessTrash = MenuItem.command(
      WindowAction.trash.definition.title, action: WindowAction.trash.name)
    let ordering =
      items(.moveToStart, .moveEarlier, .moveLater, .moveToEnd)
      + (isSeveral ? [sortMenu(tr("Sort Selection"))] : [])
    return [
      repairs + items(.copy, isSeveral ? .selectNone : .copyImage),
      source.canReorder ? ordering : items(.showInGallery),
      [WindowAction.shelve, .unshelve, .placeShelf].map(itemIfEnabled) + sendingMenus(from: source),
      [isSeveral ? exportMenu(tr("Export Selection")) : item(.openWith), item(.details)],
      [source == .shelf ? keylessTrash : item(.trash)],
    ]
  }

  func shelfMenu() -> [[MenuItem]] {
    [items(.openShelf, .placeShelf), items(.clearShelf)]
  }

  func galleryMenu() -> [[MenuItem]] {
    [
      [
        item(.newWindow, titled: tr("Open in New Window")),
        item(.renameGallery, titled: tr("Rename")),
      ],
      items(.deleteGallery),
    ]
  }

  /// GTK makes a widget for every item, so a menu lists only a few galleries, and a chooser the rest.
  private func sendingMenus(from source: Source) -> [MenuItem] {
    let (suggested, isAll) = galleries.suggestedDestinations(except: source.gallery)
    guard !suggested.isEmpty else { return [] }
    func menu(_ title: String, _ action: ValueAction) -> MenuItem {
      let options: [MenuItem] = suggested.map {
        .option(
          $0.displayName.shortened(to: 40), action: action.rawValue, value: "\($0.id.rawValue)")
      }
      return .submenu(
        title,
        isAll ? [options] : [options, items(.chooseGallery(moves: action == .moveToGallery))])
    }
    return [
      menu(tr("Copy to Gallery"), .copyToGallery), menu(tr("Move to Gallery"), .moveToGallery),
    ]
  }

  private func exportMenu(_ title: String) -> MenuItem {
    .submenu(
      title,
      [ExportFormat.allCases.map { item(.export($0)) }, items(.print(.sheet), .print(.single))])
  }

  private func sortMenu(_ title: String) -> MenuItem {
    let orders: [MenuItem] = PictureOrder.allCases.map { order in
      let action = WindowAction.sort(order)
      return .option(action.definition.title, action: action.name, value: order.rawValue)
    }
    return .submenu(title, [orders])
  }

  private func itemIfEnabled(_ action: WindowAction) -> MenuItem {
    let definition = action.definition
    return .command(
      definition.title, action: action.name, shortcut: definition.keys.first,
      hidesWhenDisabled: true)
  }

  private func items(_ actions: WindowAction...) -> [MenuItem] { actions.map { item($0) } }

  private func item(_ action: WindowAction, titled title: String? = nil) -> MenuItem {
    let definition = action.definition
    return .command(title ?? definition.title, action: action.name, shortcut: definition.keys.first)
  }
}

extension FlowStyle.Arrangement {
  /// The arrangements that the user can choose for the grid.
  static var choices: [(title: String, value: Self)] {
    [(tr("Justified Rows"), .justified), (tr("Equal Widths"), .equalWidth)]
  }
}
