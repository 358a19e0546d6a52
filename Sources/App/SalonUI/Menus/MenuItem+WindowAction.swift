import Exchange
import GalleryModel
import GtkBridge
import Localization

/// Menu items from the table of `WindowAction`s, and the groups that several menus share.
@MainActor
extension MenuItem {
  static func item(_ action: WindowAction, titled title: String? = nil, key: String? = nil)
    -> MenuItem
  {
    let definition = action.definition
    return .command(
      title ?? definition.title, action: action.name, shortcut: key ?? definition.keys.first)
  }

  static func items(_ actions: WindowAction...) -> [MenuItem] { actions.map { item($0) } }

  /// Items that are left out while they are disabled.
  static func itemsIfEnabled(_ actions: WindowAction...) -> [MenuItem] {
    actions.map {
      .command(
        $0.definition.title, action: $0.name, shortcut: $0.definition.keys.first,
        hidesWhenDisabled: true)
    }
  }

  static var studying: [MenuItem] { items(.mirror, .grey, .eyedropper) }

  static var adjusting: [[MenuItem]] {
    [items(.turnLeft, .turnRight, .flipHorizontally, .flipVertically), items(.crop, .revert)]
  }

  static var rating: [[MenuItem]] {
    [
      Marks.Flag.allCases.map { item(.flag($0)) },
      Marks.starRange.reversed().map { item(.stars($0)) },
    ]
  }

  static func sorting(_ title: String) -> MenuItem {
    func options(_ orders: PictureOrder...) -> [MenuItem] {
      orders.map { order in
        let action = WindowAction.sort(order)
        return .option(action.definition.title, action: action.name, value: order.rawValue)
      }
    }
    return .submenu(
      title,
      [
        options(.name, .taken, .added, .colour) + items(.sortByLikeness),
        options(.reverse, .shuffle),
      ])
  }
}
