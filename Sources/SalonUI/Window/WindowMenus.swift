import DragDrop
import FlowLayout
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import SystemSupport

/// A window's menus. Their items are `WindowCommands`' actions.
@MainActor
struct WindowMenus {
  unowned let commands: WindowCommands
  unowned let grid: Grid

  func addMenu() -> Widget {
    MenuButton(
      icon: "list-add-symbolic", name: "Add",
      [
        [
          item("Add Pictures…", "add-pictures"), item("Add from Address…", "add-address"),
          item("Paste", "paste"),
        ], [item("New Gallery", "new-gallery"), item("Import Collection…", "import")],
      ])
  }

  func mainMenu() -> Widget {
    let cadences: [MenuItem] = zip(
      ["At Once", "After a Moment", "After a Pause"], ReorderingCadence.allCases
    ).map {
      .option($0, action: "cadence", value: $1.rawValue)
    }
    return MenuButton(
      icon: "open-menu-symbolic", name: "Main Menu", isPrimary: true,
      [
        [.custom(sizeSlider())],
        [
          .option(
            "Justified Rows", action: "arrangement", value: FlowStyle.Arrangement.justified.rawValue
          ),
          .option(
            "Equal Widths", action: "arrangement", value: FlowStyle.Arrangement.equalWidth.rawValue),
          item("Captions", "captions"), .submenu("Make Room While Dragging", [cadences]),
        ],
        [item("Undo", "undo"), item("Redo", "redo"), sortMenu("Sort")],
        [item("Search", "search"), item("Details", "details"), item("Slideshow", "slideshow")],
        [
          exportMenu("Export or Print"), item("Rename Gallery", "rename-gallery"),
          item("Delete Gallery", "delete-gallery"),
        ],
        [item("New Window", "new-window"), item("Quit", "quit")],
      ])
  }

  func pictureMenu() -> [[MenuItem]] {
    guard grid.contents.scope != .trash else {
      return [
        [item("Restore", "restore")],
        [item("Delete Forever…", "delete-forever"), item("Empty Trash…", "empty-trash")],
      ]
    }
    guard !grid.selection.ids.isEmpty else {
      return [
        [item("Add Pictures…", "add-pictures"), item("Paste", "paste")],
        [item("Select All", "select-all"), sortMenu("Sort Gallery")],
      ]
    }
    let others: [Gallery] = grid.session.galleries.filter { $0.id != grid.contents.gallery }
    let sending: [MenuItem] = [("Copy to Gallery", "copy-to"), ("Move to Gallery", "move-to")].map {
      label, action in
      .submenu(
        label,
        [
          others.map {
            .option($0.name.shortened(to: 40), action: action, value: "\($0.id.rawValue)")
          }
        ])
    }
    let ordering: [MenuItem] = [
      item("Move to Start", "move-start"), item("Move Earlier", "move-earlier"),
      item("Move Later", "move-later"), item("Move to End", "move-end"),
    ]
    return [
      [
        .command("Retry", action: "retry", hidesWhenDisabled: true),
        .command("Fetch Again", action: "refetch", hidesWhenDisabled: true), item("Copy", "copy"),
      ],
      grid.contents.gallery == nil
        ? [item("Show in Gallery", "show-in-gallery")]
        : ordering + (grid.selection.ids.count > 1 ? [sortMenu("Sort Selection")] : []),
      others.isEmpty ? [] : sending,
      [
        grid.selection.ids.count > 1
          ? exportMenu("Export Selection") : item("Open With…", "open-with"),
        item("Details", "details"),
      ],
      [item("Move to Trash", "trash")],
    ]
  }

  func galleryMenu() -> [[MenuItem]] {
    [
      [item("Open in New Window", "new-window"), item("Rename", "rename-gallery")],
      [item("Delete Gallery", "delete-gallery")],
    ]
  }

  private func exportMenu(_ label: String) -> MenuItem {
    let exports: [MenuItem] = [
      item("Folder of Originals…", "export-folder"), item("PDF…", "export-pdf"),
      item("Web Page…", "export-html"),
      item("Mood Board…", "export-image"), item("Salon Document…", "export-salon"),
    ]
    return .submenu(
      label,
      [
        exports,
        [item("Print Contact Sheet…", "print-sheet"), item("Print One a Page…", "print-single")],
      ])
  }

  private func sortMenu(_ label: String) -> MenuItem {
    let names: [String] = [
      "By Name", "By Date Taken", "By Date Added", "By Colour", "Reverse", "Shuffle",
    ]
    return .submenu(
      label,
      [zip(names, PictureOrder.allCases).map { .option($0, action: "sort", value: $1.rawValue) }])
  }

  /// On a logarithmic scale, so that each bit of travel changes the size by the same share.
  private func sizeSlider() -> Widget {
    let slider: Slider = Slider(
      log(Preferences.cellSizes.lowerBound)...log(Preferences.cellSizes.upperBound), step: 0.1
    ) {
      [weak grid] in grid?.setCellSize(exp($0))
    }.named("Picture Size").expanding(horizontally: true).sized(width: 170)
    commands.keepCurrent { slider.setValue(log($0.session.preferences.cellSize)) }
    return Stack(.horizontal, [Icon("zoom-out-symbolic"), slider, Icon("zoom-in-symbolic")]).styled(
      "size-slider")
  }

  private func item(_ label: String, _ action: String) -> MenuItem {
    .command(label, action: action, shortcut: commands.shortcuts[action])
  }
}
