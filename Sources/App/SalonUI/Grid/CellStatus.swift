import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Texts

/// What a cell shows when it has no picture. Its widgets are made when they are first needed, since
/// a fast scroll through an import meets dozens of these in a frame.
@MainActor
final class CellStatus {
  private struct Shown: Equatable {
    var status: CellState.Status?
    var width: Double = 0
    /// The cell's shorter side.
    var room: Double = 0
    var offersActions: Bool = true
  }

  private struct WaitingWidgets {
    let column: Widget
    let label: Label
    let bar: ProgressBar
    let cancel: Widget
  }

  private struct ProblemWidgets {
    let column: Widget
    let warning: Widget
    let label: Label
    let buttons: Widget
    let retry: Widget
    let refetch: Widget
  }

  private let overlay: Overlay
  private let actions: CellActions
  /// The cell's slot at the time of a click, since cells are recycled.
  private var slot: SlotID?
  private var shown: Shown = Shown()
  private var sign: Widget?
  private var previewMark: Widget?
  private var waiting: WaitingWidgets?
  private var problem: ProblemWidgets?

  init(over overlay: Overlay, actions: CellActions) {
    self.overlay = overlay
    self.actions = actions
  }

  /// A small cell leaves out what would not fit; its tooltip and the context menu still have it.
  func show(_ status: CellState.Status?, of cell: CellState, in size: Rect) {
    slot = cell.slot
    let new = Shown(
      status: status, width: size.width, room: min(size.width, size.height),
      offersActions: cell.offersActions)
    guard new != shown else { return }
    shown = new
    let visible: [Widget] =
      switch status {
      case .arriving: showSign()
      case .loading(let title, let progress): showWaiting(title, progress: progress)
      case .previewed: showPreviewMark()
      case .failed(let reason): showProblem(reason, canRetry: true)
      case .unreadable(let reason): showProblem(reason, canRetry: false)
      case nil: []
      }
    for layer in [sign, previewMark, waiting?.column, waiting?.cancel, problem?.column] {
      layer?.isVisible = visible.contains { $0 === layer }
    }
  }

  private func showSign() -> [Widget] {
    let sign = sign ?? addColumn([Icon("list-add-symbolic", size: 32).styled("gap-sign")])
    self.sign = sign
    return [sign]
  }

  private func showPreviewMark() -> [Widget] {
    if previewMark == nil {
      let mark = Icon("content-loading-symbolic", size: 12).styled("preview-mark").aligned(
        .end, .end)
      overlay.add(layer: mark.named(tr("Loading")))
      previewMark = mark
    }
    return [previewMark].compactMap { $0 }
  }

  private func showWaiting(_ title: String, progress: Double?) -> [Widget] {
    let widgets = waiting ?? makeWaiting()
    waiting = widgets
    widgets.label.text = title.shortened(to: 28)
    widgets.label.isVisible = !title.isEmpty && shown.room >= 130
    widgets.bar.isVisible = progress != nil && shown.room >= 70
    if let progress {
      widgets.bar.sized(width: Int(min(shown.width * 0.6, 140))).setFraction(progress)
    }
    return shown.room >= 60 ? [widgets.column, widgets.cancel] : [widgets.column]
  }

  private func showProblem(_ text: String, canRetry: Bool) -> [Widget] {
    let widgets = problem ?? makeProblem()
    problem = widgets
    widgets.column.setTooltip(text)
    widgets.label.text = text
    widgets.warning.isVisible = shown.room >= 170 || shown.room < 96
    widgets.label.isVisible = shown.room >= 130
    widgets.buttons.isVisible = shown.room >= 96 && shown.offersActions
    widgets.retry.isVisible = canRetry
    widgets.refetch.isVisible = !canRetry
    return [widgets.column]
  }

  private func makeWaiting() -> WaitingWidgets {
    let label = Label().ellipsized().styled("caption", "dim-label")
    let bar = ProgressBar().aligned(.center, .center).named(tr("Progress"))
    let column = addColumn([Spinner(size: 24).aligned(.center, .center), label, bar])
    let cancel = button("window-close-symbolic", tr("Cancel"), act: actions.cancel)
    overlay.add(layer: cancel.styled("flat", "cell-button").aligned(.end, .start).skippedByFocus())
    return WaitingWidgets(column: column, label: label, bar: bar, cancel: cancel)
  }

  private func makeProblem() -> ProblemWidgets {
    let retry = button("view-refresh-symbolic", tr("Retry"), act: actions.retry)
    let refetch = button("folder-download-symbolic", tr("Fetch Again"), act: actions.refetch)
    let remove = button("user-trash-symbolic", tr("Move to Trash"), act: actions.trash)
    let buttons = Stack(.horizontal, spacing: 8, [retry, refetch, remove]).aligned(.center, .center)
    let warning = Icon("dialog-warning-symbolic", size: 24).styled("warning")
    let label = Label().wrapping(lines: 4, centered: true).styled("caption")
    return ProblemWidgets(
      column: addColumn([warning, label, buttons]), warning: warning, label: label,
      buttons: buttons, retry: retry,
      refetch: refetch)
  }

  private func button(_ icon: String, _ name: String, act: @escaping @MainActor (SlotID) -> Void)
    -> Widget
  {
    let button = Button(icon: icon, name: name) { [weak self] in
      if let slot = self?.slot { act(slot) }
    }
    return button.styled("circular")
  }

  private func addColumn(_ children: [Widget]) -> Widget {
    let column = Stack(.vertical, spacing: 8, children).styled("cell-status")
    overlay.add(layer: column.aligned(.fill, .center).clipped().skippedByFocus())
    return column
  }
}
