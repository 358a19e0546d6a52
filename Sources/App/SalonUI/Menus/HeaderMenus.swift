import FlowLayout
import GalleryFeatures
import Glibc
import GtkBridge
import Localization
import Scheduling

/// The menu buttons of a window's header bars.
@MainActor
final class HeaderMenus {
  private let slider: Slider
  private let sliderReaction: Reaction

  init(viewport: GridViewport, preferences: Preferences) {
    // The scale is logarithmic, so that each bit of travel changes the size by the same share.
    let sizes = log(Preferences.cellSizes.lowerBound)...log(Preferences.cellSizes.upperBound)
    slider = Slider(sizes, step: 0.1) { [weak viewport] in viewport?.setCellSize(exp($0)) }
    slider.named(tr("Picture Size")).expanding(horizontally: true).sized(width: 170)
    sliderReaction = .updatingWidgets { [slider] in slider.setValue(log(preferences.cellSize)) }
  }

  func mainMenu() -> Widget {
    MenuButton(
      icon: "open-menu-symbolic", name: tr("Main Menu"), isPrimary: true,
      [
        MenuItem.items(.newWindow, .openShelf, .duplicates, .referenceWindow),
        MenuItem.items(.undo, .redo), MenuItem.items(.backUp),
        MenuItem.items(.preferences, .shortcuts, .manual, .about),
      ])
  }

  func addMenu() -> Widget {
    MenuButton(icon: "list-add-symbolic", name: tr("Add"), adding)
  }

  /// There can be only one, since it holds the slider.
  func viewMenu() -> Widget {
    let size = Stack(.horizontal, [Icon("zoom-out-symbolic"), slider, Icon("zoom-in-symbolic")])
      .styled("size-slider")
    return MenuButton(icon: "view-grid-symbolic", name: tr("View"), [[.custom(size)]] + viewing)
  }

  /// It takes the View menu's place while the viewer is open.
  func viewerMenu() -> Widget {
    MenuButton(
      icon: "document-edit-symbolic", name: tr("Study and Adjust"),
      [MenuItem.studying + MenuItem.items(.findLike)] + MenuItem.adjusting)
  }

  /// The buttons that float over a board.
  static func boardControls() -> Widget {
    let buttons: [Widget] = [
      Button(icon: "zoom-fit-best-symbolic", .onBoard(.fitAll)),
      Button(icon: "salon-note-symbolic", .onBoard(.addNote)),
      MenuButton(
        icon: "view-more-symbolic", name: tr("Board"),
        MenuItem.board + [MenuItem.items(.referenceWindow)]),
    ]
    return Stack(.horizontal, buttons).styled("toolbar", "osd", "floating-controls").aligned(
      .end, .start)
  }

  /// What a narrow window has no buttons for.
  func overflowMenu() -> Widget {
    MenuButton(
      icon: "view-more-symbolic", name: tr("More"), isPrimary: true,
      [
        [
          .submenu(tr("Add"), adding),
          .submenu(tr("View"), [MenuItem.items(.zoomIn, .zoomOut)] + viewing),
        ],
        MenuItem.items(.filter, .details, .present, .exportShown),
        MenuItem.items(.undo, .redo),
      ])
  }

  private var adding: [[MenuItem]] {
    [
      MenuItem.items(.addPictures, .addURL, .paste),
      MenuItem.items(.nameNewGallery, .groupSection, .blankPage),
      MenuItem.items(.importFolder, .importCollection),
    ]
  }

  private var viewing: [[MenuItem]] {
    let arrangements: [MenuItem] = FlowStyle.Arrangement.choices.map {
      .option($0.title, action: ValueAction.arrangement.rawValue, value: $0.value.rawValue)
    }
    return [
      arrangements, MenuItem.items(.captions, .numbers), MenuItem.items(.mirror, .grey),
      [.sorting(tr("Sort"))], MenuItem.items(.board, .referenceWindow),
    ]
  }
}

extension FlowStyle.Arrangement {
  /// The arrangements that the user can choose for the grid.
  static var choices: [(title: String, value: Self)] {
    [
      (tr("Justified Rows"), .justified), (tr("Equal Widths"), .equalWidth),
      (tr("Spreads"), .spreads),
    ]
  }
}
