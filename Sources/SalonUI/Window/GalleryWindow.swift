import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import SystemSupport

/// A window: the header bar with the trash, the grid, and the messages over it.
@MainActor
final class GalleryWindow {
  let window: Window
  let grid: Grid
  let gridView: GridView
  unowned let salon: SalonApplication

  private let title: WindowTitle = WindowTitle()
  private let toasts: ToastOverlay
  private let trash: TrashZone
  private let progress: ImportProgress
  private let announcer: Announcer = Announcer()
  private let dragLayer: Canvas
  private var commands: WindowCommands?

  init(of salon: SalonApplication, gallery: GalleryID) {
    self.salon = salon
    window = Window(of: salon.application, width: 1100, height: 760).sized(width: 360, height: 300)
    grid = Grid(session: salon.session, gallery: gallery)
    gridView = GridView(grid: grid, textures: salon.textures, bridge: salon.bridge)
    trash = TrashZone(in: window, session: salon.session, bridge: salon.bridge) { [weak grid] in
      grid?.trashSelection()
    }
    progress = ImportProgress(imports: salon.session.imports)
    toasts = ToastOverlay(Overlay(gridView.root, [progress.root])).styled("gallery").expanding(
      vertically: true)
    dragLayer = salon.bridge.stage.makeLayer(for: window)

    let commands: WindowCommands = WindowCommands(for: self)
    self.commands = commands
    let header: HeaderBar = HeaderBar(
      start: [commands.addMenu], title: title, end: [commands.mainMenu, trash.root])
    window.setContent(Overlay(Stack(.vertical, [header, toasts]), [announcer, dragLayer]))
    // On the outermost widget, so that a toast or the empty page is no hole in the target.
    salon.bridge.attach(grid.collection.dropInteraction, to: toasts, view: gridView.viewport)
    salon.bridge.watchKeys(in: window)

    gridView.menu = { [weak commands] in commands?.contextMenu ?? [] }
    gridView.addPictures = { [weak commands] in commands?.choosePictures() }
    grid.announce = { [announcer] in announcer.announce($0) }
    grid.didChange.observe(self) { $0.updateTitle() }
    window.onActivation { [weak self] in self.map(salon.windowDidActivate) }
    window.onClose { [weak self] in self.map(salon.windowWillClose) }
    updateTitle()
    gridView.grabFocus()
  }

  func show(_ notice: Notice) {
    announcer.announce(notice.text)
    guard !notice.problems.isEmpty else {
      return toasts.show(
        notice.text, isImportant: false, button: notice.action.map { ($0.label, $0.run) })
    }
    for problem in notice.problems { Console.warn(problem) }
    toasts.show(
      notice.text, isImportant: true,
      button: ("Details", { [weak self] in self?.showDetails(of: notice) }))
  }

  /// An offer to undo is out of date once the history has been stepped through.
  func dismissPassingNotice() {
    toasts.dismissPassing()
  }

  private func showDetails(of notice: Notice) {
    let shown: ArraySlice<String> = notice.problems.prefix(200)
    let rest: [String] =
      notice.problems.count > shown.count
      ? ["and \(grouped(notice.problems.count - shown.count)) more"] : []
    let list: Label = Label((shown + rest).joined(separator: "\n\n")).wrapping().leading()
      .selectable().skippedByFocus()
    window.showMessage(
      counted(notice.problems.count, "Problem", "Problems"),
      extra: ScrolledWindow(list).fitting(upToHeight: 320).sized(width: 300),
      confirm: notice.action.map { ($0.label, $0.run) })
  }

  private func updateTitle() {
    let name: String = grid.session.gallery(grid.contents.id)?.name ?? ""
    let count: Int = grid.contents.slots.itemCount
    let selected: Int = grid.selection.ids.count
    let subtitle: String =
      selected > 1
      ? "\(grouped(selected)) selected" : count > 0 ? counted(count, "picture", "pictures") : ""
    title.set(title: name, subtitle: subtitle)
    window.setTitle("\(name) – Salon")
  }
}
