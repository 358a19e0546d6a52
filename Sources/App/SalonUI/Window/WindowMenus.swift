import FlowLayout
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Localization
import Texts

/// A window's menus. Their items are `WindowCommands`' actions.
@MainActor
struct WindowMenus {
  unowned let commands: WindowCommands
  unowned let grid: Grid

  func addMenu() -> Widget {
    MenuButton(
      icon: "list-add-symbolic", name: tr("Add"),
      [
        [
          item(tr("Add Pictures…"), "add-pictures"), item(tr("Add from Address…"), "add-address"),
          item(tr("Paste"), "paste"),
        ], [item(tr("New Gallery"), "new-gallery"), item(tr("Import Collection…"), "import")],
      ])
  }

  func mainMenu() -> Widget {
    MenuButton(
      icon: "open-menu-symbolic", name: tr("Main Menu"), isPrimary: true,
      [
        [.custom(sizeSlider())],
        [
          .option(
            tr("Justified Rows"), action: "arrangement",
            value: FlowStyle.Arrangement.justified.rawValue
          ),
          .option(
            tr("Equal Widths"), action: "arrangement",
            value: FlowStyle.Arrangement.equalWidth.rawValue),
          item(tr("Captions"), "captions"),
        ],
        [item(tr("Undo"), "undo"), item(tr("Redo"), "redo"), sortMenu(tr("Sort"))],
        [
          item(tr("Search"), "search"), item(tr("Details"), "details"),
          item(tr("Slideshow"), "slideshow"),
        ],
        [
          exportMenu(tr("Export or Print")), item(tr("Rename Gallery"), "rename-gallery"),
          item(tr("Delete Gallery"), "delete-gallery"),
        ],
        [item(tr("New Window"), "new-window")],
        [
          item(tr("Preferences"), "preferences"), item(tr("Keyboard Shortcuts"), "shortcuts"),
          item(tr("About Salon"), "about"),
        ],
      ])
  }

  func pictureMenu() -> [[MenuItem]] {
    guard grid.contents.scope != .trash else {
      return [
        [item(tr("Restore"), "restore")],
        [item(tr("Delete Forever…"), "delete-forever"), item(tr("Empty Trash…"), "empty-trash")],
      ]
    }
    guard !grid.selection.ids.isEmpty else {
      return [
        [item(tr("Add Pictures…"), "add-pictures"), item(tr("Paste"), "paste")],
        [item(tr("Select All"), "select-all"), sortMenu(tr("Sort Gallery"))],
      ]
    }
    let others: [Gallery] = grid.session.galleries.filter { $0.id != grid.contents.gallery }
    let sending: [MenuItem] = [
      (tr("Copy to Gallery"), "copy-to"), (tr("Move to Gallery"), "move-to"),
    ].map {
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
      item(tr("Move to Start"), "move-start"), item(tr("Move Earlier"), "move-earlier"),
      item(tr("Move Later"), "move-later"), item(tr("Move to End"), "move-end"),
    ]
    return [
      [
        .command(tr("Retry"), action: "retry", hidesWhenDisabled: true),
        .command(tr("Fetch Again"), action: "refetch", hidesWhenDisabled: true),
        item(tr("Copy"), "copy"),
      ],
      grid.contents.gallery == nil
        ? [item(tr("Show in Gallery"), "show-in-gallery")]
        : ordering + (grid.selection.ids.count > 1 ? [sortMenu(tr("Sort Selection"))] : []),
      others.isEmpty ? [] : sending,
      [
        grid.selection.ids.count > 1
          ? exportMenu(tr("Export Selection")) : item(tr("Open With…"), "open-with"),
        item(tr("Details"), "details"),
      ],
      [item(tr("Move to Trash"), "trash")],
    ]
  }

  func galleryMenu() -> [[MenuItem]] {
    [
      [item(tr("Open in New Window"), "new-window"), item(tr("Rename"), "rename-gallery")],
      [item(tr("Delete Gallery"), "delete-gallery")],
    ]
  }

  private func exportMenu(_ label: String) -> MenuItem {
    let exports: [MenuItem] = [
      item(tr("Folder of Originals…"), "export-folder"), item("PDF…", "export-pdf"),
      item(tr("Web Page…"), "export-html"),
      item(tr("Mood Board…"), "export-image"), item(tr("Salon Document…"), "export-salon"),
    ]
    return .submenu(
      label,
      [
        exports,
        [
          item(tr("Print Contact Sheet…"), "print-sheet"),
          item(tr("Print One a Page…"), "print-single"),
        ],
      ])
  }

  private func sortMenu(_ label: String) -> MenuItem {
    let names: [String] = [
      tr("By Name"), tr("By Date Taken"), tr("By Date Added"), tr("By Colour"), tr("Reverse"),
      tr("Shuffle"),
    ]
    return .submenu(
      label,
      [zip(names, PictureOrder.allCases).map { .option($0, action: "sort", value: $1.rawValue) }])
  }

  /// On a logarithmic scale, so that each bit of travel changes the size by the same share.
  private func sizeSlider() -> Widget {
    let slider = Slider(
      log(Preferences.cellSizes.lowerBound)...log(Preferences.cellSizes.upperBound), step: 0.1
    ) {
      [weak grid] in grid?.setCellSize(exp($0))
    }.named(tr("Picture Size")).expanding(horizontally: true).sized(width: 170)
    commands.keepCurrent { slider.setValue(log($0.session.preferences.cellSize)) }
    return Stack(.horizontal, [Icon("zoom-out-symbolic"), slider, Icon("zoom-in-symbolic")]).styled(
      "size-slider")
  }

  private func item(_ label: String, _ action: String) -> MenuItem {
    .command(label, action: action, shortcut: commands.shortcuts[action])
  }
}
