import DragDrop
import FlowLayout
import GalleryFeatures
import GalleryModel
import Glibc
import GtkBridge
import Importing

/// A window's actions, with their shortcuts and menus.
@MainActor
final class WindowCommands {
  private static let zoomStep: Double = 1.2

  private unowned let owner: GalleryWindow
  private let grid: Grid
  private var shortcuts: [String: String] = [:]
  /// Each brings one action's enabling or state up to date.
  private var updates: [@MainActor () -> Void] = []

  private var preferences: Preferences { grid.session.preferences }

  init(for owner: GalleryWindow) {
    self.owner = owner
    grid = owner.grid
    addLibraryActions()
    addSelectionActions()
    addViewActions()
    grid.didChange.observe(self) { $0.update() }
    grid.session.details.didChange.observe(self) { $0.update() }
    preferences.didChange.observe(self) { $0.update() }
    update()
  }

  // MARK: Menus

  lazy var addMenu: MenuButton = MenuButton(
    icon: "list-add-symbolic", name: "Add",
    [
      [
        item("Add Pictures…", "add-pictures"), item("Add from Address…", "add-address"),
        item("Paste", "paste"),
      ]
    ])

  lazy var mainMenu: MenuButton = MenuButton(
    icon: "open-menu-symbolic", name: "Main Menu", isPrimary: true,
    [
      [
        .custom(
          Stack(.horizontal, [Icon("zoom-out-symbolic"), slider, Icon("zoom-in-symbolic")]).styled(
            "size-slider"))
      ],
      [
        .option(
          "Justified Rows", action: "arrangement", value: FlowStyle.Arrangement.justified.rawValue),
        .option(
          "Equal Widths", action: "arrangement", value: FlowStyle.Arrangement.equalWidth.rawValue),
        .submenu(
          "Make Room While Dragging",
          [
            zip(["At Once", "After a Moment", "After a Pause"], ReorderingCadence.allCases).map {
              .option($0, action: "cadence", value: $1.rawValue)
            }
          ]),
      ],
      [item("Undo", "undo"), item("Redo", "redo"), item("Select All", "select-all")],
      [item("Quit", "quit")],
    ])

  var contextMenu: [[MenuItem]] {
    guard !grid.selection.ids.isEmpty else {
      return [
        [item("Add Pictures…", "add-pictures"), item("Paste", "paste")],
        [item("Select All", "select-all")],
      ]
    }
    return [
      [.command("Retry", action: "retry", hidesWhenDisabled: true), item("Copy", "copy")],
      [
        item("Move to Start", "move-start"), item("Move Earlier", "move-earlier"),
        item("Move Later", "move-later"),
        item("Move to End", "move-end"),
      ],
      [item("Move to Trash", "trash")],
    ]
  }

  /// On a logarithmic scale, so that each bit of travel changes the size by the same share.
  private lazy var slider: Slider = Slider(
    log(Preferences.cellSizes.lowerBound)...log(Preferences.cellSizes.upperBound),
    step: log(Self.zoomStep) / 2
  ) { [weak grid] in grid?.setCellSize(exp($0)) }.named("Picture Size").expanding(
    horizontally: true
  ).sized(width: 170)

  private func item(_ label: String, _ action: String) -> MenuItem {
    .command(label, action: action, shortcut: shortcuts[action])
  }

  // MARK: Actions

  func choosePictures() {
    owner.window.chooseFiles("Add Pictures", filter: ("Pictures", ["image/*"])) {
      [weak grid] uris in
      grid?.add(uris.compactMap { SourceReference($0)?.plan })
    }
  }

  private func askForAddress() {
    let field: TextField = TextField(placeholder: "https://…").named("Address").sized(width: 300)
    owner.window.showMessage(
      "Add from Address", body: "The address of a picture, or of a page that features one.",
      extra: field,
      confirm: ("Add", { [weak grid] in grid?.add(addresses: field.text) }))
  }

  private func addLibraryActions() {
    add("add-pictures", ["<Control>o"]) { $0.choosePictures() }
    add("add-address", ["<Control>l"]) { $0.askForAddress() }
    add("paste", ["<Control>v", "<Shift>Insert"]) { commands in
      let offer: ItemProvider = commands.owner.salon.clipboard.read()
      Task { await commands.grid.paste(offer) }
    }
    // Never disabled: the library may not have answered yet for the edit that is to be undone.
    add("undo", ["<Control>z"]) { $0.step(.undo) }
    add("redo", ["<Control><Shift>z", "<Control>y"]) { $0.step(.redo) }
    add("close", ["<Control>w"]) { $0.owner.window.close() }
    add("quit", ["<Control>q"]) { $0.owner.salon.quit() }
  }

  private func addSelectionActions() {
    let hasSelection: @MainActor (Grid) -> Bool = { !$0.selection.ids.isEmpty }
    add("select-all", ["<Control>a"]) { $0.grid.selectAll() }
    add("trash", ["Delete"], when: hasSelection) { $0.grid.trashSelection() }
    let canRetry: @MainActor (Grid) -> Bool = { $0.canRetry }
    add("retry", [], when: canRetry) { $0.grid.retrySelection() }
    add("copy", ["<Control>c", "<Control>Insert"], when: hasSelection) { commands in
      Task { [clipboard = commands.owner.salon.clipboard] in
        await commands.grid.clipboardContent().map(clipboard.write)
      }
    }
    let moves: [(String, String, CursorMove)] = [
      ("start", "Home", .start), ("earlier", "Left", .previous), ("later", "Right", .next),
      ("end", "End", .end),
    ]
    for (name, key, move) in moves {
      add("move-\(name)", ["<Alt>\(key)"], when: hasSelection) { $0.grid.moveSelection(move) }
    }
  }

  private func addViewActions() {
    add("zoom-in", ["<Control>plus", "<Control>equal", "<Control>KP_Add"]) {
      $0.owner.gridView.zoom(by: Self.zoomStep)
    }
    add("zoom-out", ["<Control>minus", "<Control>KP_Subtract"]) {
      $0.owner.gridView.zoom(by: 1 / Self.zoomStep)
    }
    addChoice("arrangement", \.arrangement)
    addChoice("cadence", \.cadence)
    updates.append { [unowned self] in slider.setValue(log(preferences.cellSize)) }
  }

  private func step(_ direction: History.Direction) {
    owner.dismissPassingNotice()
    grid.collection.cancelKeyboardDrag()
    grid.session.step(direction)
  }

  private func add(
    _ name: String, _ keys: [String], when isEnabled: (@MainActor (Grid) -> Bool)? = nil,
    _ run: @escaping @MainActor (WindowCommands) -> Void
  ) {
    shortcuts[name] = keys.first
    let action: Action = owner.window.addAction(name, shortcuts: keys) { [weak self] in
      self.map(run)
    }
    if let isEnabled { updates.append { [grid] in action.setEnabled(isEnabled(grid)) } }
  }

  private func addChoice<Value: RawRepresentable<String>>(
    _ name: String, _ path: ReferenceWritableKeyPath<Preferences, Value>
  ) {
    let action: Action = owner.window.addAction(name, state: "") { [preferences] chosen in
      if let value = Value(rawValue: chosen) { preferences[keyPath: path] = value }
    }
    updates.append { [preferences] in action.setState(preferences[keyPath: path].rawValue) }
  }

  private func update() {
    for update in updates { update() }
  }
}
