import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages
import Texts

/// The menus that open on a picture, a heading, the shelf and a row of the sidebar. GTK makes a widget
/// for every item, so none lists more than a few galleries or sections.
@MainActor
struct ContextMenus {
  private static let mostSections: Int = 12
  private static let mostHolders: Int = 20

  let selection: SelectionModel

  let galleries: GalleryIndex
  let availability: Availability

  private var source: Source { selection.contents.source }
  private var isOnBoard: Bool { availability.meets(.board) }

  func gridMenu() -> [[MenuItem]] {
    if source.holdsTrash {
      return [MenuItem.items(.restore), MenuItem.items(.deleteForever, .emptyTrash)]
    }
    if selection.focusedHeading != nil { return headingMenu() }
    guard selection.count == 0 else { return pictureMenu() }
    if availability.meets(.noteSelection) { return noteMenu() }
    if isOnBoard { return [MenuItem.items(.addPictures, .paste, .selectAll)] + MenuItem.board }
    return [
      MenuItem.items(.addPictures, .paste) + MenuItem.itemsIfEnabled(.placeShelf),
      MenuItem.itemsIfEnabled(.groupSection, .blankPage, .foldAllSections, .editQuery, .showMore),
      MenuItem.items(.selectAll)
        + (selection.contents.canReorder ? [.sorting(tr("Sort Gallery"))] : []),
    ]
  }

  func shelfMenu() -> [[MenuItem]] {
    [MenuItem.items(.openShelf, .placeShelf), MenuItem.items(.clearShelf)]
  }

  /// For the row of what the grid shows. Empty if there is nothing to do with it.
  func sidebarMenu() -> [[MenuItem]] {
    if source.tag != nil {
      return [MenuItem.items(.renameTag, .exportGallery), MenuItem.items(.deleteTag)]
    }
    guard source.anyGallery != nil else { return [] }
    let opening: [MenuItem] =
      source.gallery == nil
      ? MenuItem.items(.editQuery)
      : [.item(.newWindow, titled: tr("Open in New Window"))] + MenuItem.itemsIfEnabled(.showInside)
    return [
      opening,
      [
        .item(.renameGallery, titled: tr("Rename")),
        .item(.duplicateGallery, titled: tr("Duplicate")),
      ] + MenuItem.itemsIfEnabled(.resetCover),
      MenuItem.itemsIfEnabled(.newChildGallery, .nestGallery, .unnestGallery),
      MenuItem.items(.exportGallery),
      MenuItem.items(.deleteGallery),
    ]
  }

  func holderMenu(of ids: [GalleryID]) -> [[MenuItem]] {
    [ids.prefix(Self.mostHolders).compactMap { galleries[$0] }.map { option(for: $0, .showIn) }]
  }

  private func pictureMenu() -> [[MenuItem]] {
    let isSeveral = selection.count > 1
    // On the shelf, Delete takes pictures off it, so the item must not show that key.
    let keylessTrash = MenuItem.command(
      WindowAction.trash.definition.title, action: WindowAction.trash.name)
    let ordering = MenuItem.items(.moveToStart, .moveEarlier, .moveLater, .moveToEnd)
    let sorting: [MenuItem] = isSeveral ? [.sorting(tr("Sort Selection"))] : []
    let arranging: [MenuItem] =
      isOnBoard ? [] : [.submenu(tr("Arrange"), [ordering, sorting + MenuItem.items(.blankPage)])]
    let placing: [MenuItem] =
      (isOnBoard ? MenuItem.placing(several: isSeveral) : [])
      + (selection.contents.canReorder
        ? arranging + [sectionMenu()] : MenuItem.items(.showInGallery))
    return [
      MenuItem.itemsIfEnabled(.retry, .refetch, .takeOut, .keep, .keepApart)
        + (isSeveral ? MenuItem.items(.compare) : [])
        + MenuItem.items(.cut, .copy, isSeveral ? .selectNone : .copyImage)
        + MenuItem.itemsIfEnabled(.copyOriginal, .saveOriginal),
      [.submenu(tr("Adjust"), MenuItem.adjusting), .submenu(tr("Rate"), MenuItem.rating)]
        + MenuItem.items(.tag, .retitle),
      placing + sendingMenus() + MenuItem.itemsIfEnabled(.shelve, .unshelve, .placeShelf),
      MenuItem.itemsIfEnabled(.findLike, .useAsCover) + (isSeveral ? [] : MenuItem.items(.openWith))
        + MenuItem.items(.exportSelection) + MenuItem.itemsIfEnabled(.referencePicture),
      [source == .shelf ? keylessTrash : .item(.trash)],
    ]
  }

  private func noteMenu() -> [[MenuItem]] {
    [
      MenuItem.items(on: .editNote), MenuItem.placing(several: true),
      MenuItem.items(on: .removeNotes),
    ]
  }

  private func headingMenu() -> [[MenuItem]] {
    [
      [.item(.renameSection, key: "F2")] + MenuItem.itemsIfEnabled(.foldSection, .foldAllSections),
      isOnBoard
        ? MenuItem.placing(several: true)
        : MenuItem.items(.moveToStart, .moveEarlier, .moveLater, .moveToEnd),
      MenuItem.items(.paste, .sectionToGallery),
      [.item(.dissolveSection, key: "Delete"), .item(.trashSection)],
    ]
  }

  /// It offers the sections around the selection's own.
  private func sectionMenu() -> MenuItem {
    let all = selection.contents.sections
    let own = all.firstIndex { $0.id == selection.section?.id } ?? 0
    let start = max(min(own - Self.mostSections / 2, all.count - Self.mostSections), 0)
    let options: [MenuItem] = all.dropFirst(start).prefix(Self.mostSections).map {
      .option(
        tr("Move to “\($0.displayName.shortened(to: 40))”"),
        action: ValueAction.moveToSection.rawValue, value: "\($0.id.rawValue)")
    }
    return .submenu(
      tr("Section"),
      [[.item(.groupSection, titled: tr("New Section of These…")), .item(.startSection)], options])
  }

  private func sendingMenus() -> [MenuItem] {
    let (suggested, isAll) = galleries.suggestedDestinations(except: source.gallery)
    guard !suggested.isEmpty else { return [] }
    func menu(_ title: String, _ action: ValueAction) -> MenuItem {
      let options = suggested.map { option(for: $0, action) }
      return .submenu(
        title,
        isAll
          ? [options] : [options, MenuItem.items(.chooseGallery(moves: action == .moveToGallery))])
    }
    return [
      menu(tr("Copy to Gallery"), .copyToGallery), menu(tr("Move to Gallery"), .moveToGallery),
    ]
  }

  private func option(for gallery: Gallery, _ action: ValueAction) -> MenuItem {
    let parent = gallery.parent.flatMap { galleries[$0] }.map {
      $0.displayName.shortened(to: 20) + " / "
    }
    return .option(
      (parent ?? "") + gallery.displayName.shortened(to: 40), action: action.rawValue,
      value: "\(gallery.id.rawValue)")
  }
}
