import GalleryFeatures
import GtkBridge
import Localization
import Posix

/// Shows a window's notices as toasts, and says them to assistive technology.
@MainActor
final class NoticePresenter {
  /// What lies in the bottom corner, and must not be covered.
  enum Corner {
    case empty, viewerControls, pile
  }

  /// From this width on, a toast fits beside the pile.
  private static let roomyWidth: Double = 700

  let root: ToastOverlay
  let announcer: Announcer = Announcer()
  var corner: Corner = .empty {
    didSet { keepClearOfCorner() }
  }

  /// Whether the selection's bar lies at the bottom, where toasts would cover it.
  var isAboveBar: Bool = false {
    didSet { root.setStyle("above-bar", isAboveBar) }
  }

  private unowned let window: Window

  private let bridge: DragDropBridge
  private lazy var result: ExportResultView = ExportResultView(in: window, bridge: bridge)

  init(in window: Window, over content: Widget, bridge: DragDropBridge) {
    self.window = window
    self.bridge = bridge
    root = ToastOverlay(content).styled("notices")
  }

  func show(_ notice: Notice) {
    announcer.announce(notice.text)
    keepClearOfCorner()
    for problem in notice.problems { Console.warn(problem) }
    if let file = notice.file { return show(notice, of: file) }
    guard !notice.problems.isEmpty else {
      return root.show(
        notice.text, isImportant: notice.isImportant,
        button: notice.action.map { ($0.label, $0.run) })
    }

    if let action = notice.action, notice.problems == [notice.text] {
      return root.show(notice.text, isImportant: true, button: (action.label, action.run))
    }
    root.show(
      notice.text, isImportant: true, waitsToBeSeen: notice.waitsToBeSeen,
      button: (tr("Details"), { [weak self] in self?.showDetails(of: notice) }))
  }

  private func show(_ notice: Notice, of file: ExportedFile) {
    root.show(result: notice.text) { [unowned self] in
      let details: @MainActor () -> Void = { [weak self] in self?.showDetails(of: notice) }
      return result.showing(
        file, text: notice.text, isNarrow: root.bounds.width < Self.roomyWidth,
        details: notice.problems.isEmpty ? nil : details,
        done: { [weak root] in root?.dismiss() })
    }
  }

  private func keepClearOfCorner() {
    let isRoomy: Bool = root.bounds.width >= Self.roomyWidth
    root.setStyle("above-controls", corner == .viewerControls)
    root.setStyle("above-pile", corner == .pile && !isRoomy)
    root.setStyle("beside-pile", corner == .pile && isRoomy)
  }

  private func showDetails(of notice: Notice) {
    // A text view lays out only what is seen, so it can name a hundred thousand things.
    let list = TextArea().styled("problem-list").skippedByFocus()
    list.setEditable(false)
    list.text = notice.problems.joined(separator: "\n\n")
    window.showMessage(
      tr(notice.problems.count, "{n} Problem", "{n} Problems"),
      extra: ScrolledWindow(list).fitting(upToHeight: 320).sized(width: 300),
      confirm: notice.action.map { ($0.label, $0.run) })
  }
}
