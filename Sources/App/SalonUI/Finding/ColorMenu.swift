import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Messages

/// The patches of the named colours, in the filter bar's menu.
@MainActor
final class ColorMenu {
  private static let columns: Int = 5

  let root: Stack = Stack(.vertical, spacing: 4).styled("color-menu")
  private let swatches: [Swatch] = NamedColor.allCases.map { Swatch($0.rgb, radius: 14) }

  /// `choose` gets a term of a query.
  init(choose: @escaping @MainActor (String) -> Void) {
    let buttons: [Widget] = zip(NamedColor.allCases, swatches).map { color, swatch in
      let button = Button(content: swatch.root.sized(width: 28, height: 28)) { [weak root] in
        root?.closeEnclosingMenu()
        choose(QueryToken(.colour, color.rawValue).text)
      }
      button.named(color.title).setTooltip(color.title)
      return button.styled("flat", "swatch", "circular")
    }
    root.setChildren(
      stride(from: 0, to: buttons.count, by: Self.columns).map {
        Stack(.horizontal, spacing: 4, Array(buttons[$0...].prefix(Self.columns)))
      })
  }
}
