import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// A small window without bars, which shows a board, a grid or one picture beside another program.
@MainActor
final class ReferenceWindow {
  private static let leastSide: Int = 200

  let window: Window
  let reference: Reference
  /// Called when anything changes that is remembered of it.
  var didChange: @MainActor () -> Void = {}

  private let pictures: GalleryPictures
  private let makeViewer: @MainActor () -> ViewerView
  private let pages: Stack
  private let notices: NoticePresenter
  private var viewer: ViewerView?
  private var controls: ReferenceControls?
  private var performer: ReferenceActions?
  private var actions: ActionInstaller?
  private var pinAction: Action?
  private var reactions: [Reaction] = []
  private var staysOnTop: Bool

  /// It opens at once.
  init(
    _ reference: Reference, as state: ReferenceState, library: LibraryModel,
    shared: GalleryWindow.Shared, host: any WindowHost
  ) {
    let model = reference.model
    let menu: @MainActor () -> [[MenuItem]] = { ReferenceActions.menu(for: model) }
    self.reference = reference
    staysOnTop = state.staysOnTop ?? true
    window = Window(
      of: shared.application, width: Self.side(state.width ?? 440),
      height: Self.side(state.height ?? 440))
    window.sized(width: Self.leastSide, height: Self.leastSide).styled("reference")
    window.followLineHeight { [weak viewport = model.viewport] in viewport?.lineHeight = $0 }
    pictures = GalleryPictures(model: model, library: library, shared: shared, menu: menu)
    makeViewer = { [sources = shared.sources(of: library)] in
      ViewerView(
        viewing: model.viewing, filmstrip: nil, dropTarget: reference.pictureTarget.interaction,
        sources: sources,
        bridge: shared.bridge, menu: menu)
    }
    pages = Stack(.vertical, [pictures.root.styled("gallery")])
    notices = NoticePresenter(in: window, over: pages, bridge: shared.bridge)
    let content = Overlay(notices.root)
    let controls = ReferenceControls(over: content, pin: makePin(), menu: menu)
    self.controls = controls
    for layer in [controls.root, notices.announcer, shared.bridge.makeLayer(for: window)] {
      content.add(layer: layer)
    }
    window.setContent(content)
    shared.bridge.attach(
      model.viewport.collection.dropInteraction, to: notices.root, view: pictures.grid.viewport)
    performer = ReferenceActions(
      shared: PictureActions(
        model: model, clipboard: shared.clipboard, preferences: library.preferences),
      grid: pictures.grid,
      window: window, host: host)

    actions = ActionInstaller(
      ReferenceActions.all, values: [], in: window, availability: model.availability
    ) { [weak self] in self?.performer }
    follow(model, clipboard: shared.clipboard)
    FocusKeeper.watch(window) { [weak self] in self?.focus() }
    window.onResize { [weak self] _ in self?.didChange() }
    present(at: state)
  }

  var state: ReferenceState {
    var state = reference.state
    (state.width, state.height) = window.size
    (state.x, state.y) = (window.position?.x, window.position?.y)
    state.staysOnTop = staysOnTop
    return state
  }

  private static func side(_ wanted: Int) -> Int { min(max(wanted, leastSide), 8000) }

  private func present(at state: ReferenceState) {
    focus()
    window.present()
    if let x = state.x, let y = state.y { window.move(x: x, y: y) }
    window.setStaysOnTop(staysOnTop)
  }

  private func makePin() -> Widget {
    guard Window.canStayOnTop else {
      let explain: @MainActor () -> Void = { [weak self] in
        self?.notices.show(
          Notice(tr("Only your desktop can keep a window on top. Look in its window menu.")))
      }
      let button = Button(icon: "view-pin-symbolic", name: tr("Window Menu"), clicked: explain)
      button.openWindowMenuOnPress(unavailable: explain)
      return button
    }
    let action = window.addAction("stay-on-top", isToggle: true, shortcuts: ["<Control>t"]) {
      [weak self] in
      guard let self else { return }
      staysOnTop.toggle()
      window.setStaysOnTop(staysOnTop)
      pinAction?.setChecked(staysOnTop)
      didChange()
    }
    action.setChecked(staysOnTop)
    pinAction = action
    return Button(icon: "view-pin-symbolic", name: tr("Stay on Top"), toggle: "stay-on-top")
  }

  private func follow(_ model: WindowModel, clipboard: Clipboard) {
    reactions = [
      .updatingWidgets { [weak self] in
        self?.show(viewer: model.viewer.current != nil)
        self?.window.setTitle(tr("\(model.heading.title) – Reference"))
        _ = model.board.choice.gallery
        Task { self?.didChange() }
      },
      .updatingWidgets { [notices] in
        for text in model.announcements.takeAll() { notices.announcer.announce(text) }
        for text in model.colors.copies.takeAll() { clipboard.write(text: text) }
        for notice in model.notices.takeAll() { notices.show(notice) }
      },
    ]
  }

  private func show(viewer isViewing: Bool) {
    guard isViewing == pictures.root.isVisible else { return }
    if viewer == nil {
      let made = makeViewer()
      pages.append(made.root.expanding(vertically: true))
      viewer = made
    }
    pictures.root.isVisible = !isViewing
    viewer?.root.isVisible = isViewing
    if isViewing { viewer?.present() } else { viewer?.pictures.stop() }
    focus()
  }

  private func focus() {
    if pictures.root.isVisible { pictures.grabFocus() } else { viewer?.grabFocus() }
  }
}
