import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization
import Texts

/// What a cell shows when it has no picture. Its widgets are made when they are first needed, since
/// a fast scroll through an import meets dozens of these in a frame.
@MainActor
final class CellStatus {
  enum State: Equatable {
    /// The gap for something from another application.
    case arriving
    case loading(title: String, progress: Double?)
    case failed(reason: String)
    /// The picture is in the library, but cannot be shown.
    case unreadable(reason: String)
  }

  private let overlay: Overlay
  private let grid: Grid
  private let slot: @MainActor () -> SlotID?
  private var shown: (state: State?, width: Double, room: Double, isInTrash: Bool) = (
    nil, 0, 0, false
  )
  private var sign: Widget?
  private var waiting: (column: Widget, label: Label, bar: ProgressBar, cancel: Widget)?
  private var problem:
    (
      column: Widget, warning: Widget, label: Label, buttons: Widget, retry: Widget, refetch: Widget
    )?

  /// `slot` gives the cell's slot at the time of a click.
  init(over overlay: Overlay, grid: Grid, slot: @escaping @MainActor () -> SlotID?) {
    self.overlay = overlay
    self.grid = grid
    self.slot = slot
  }

  /// A small cell leaves out what would not fit; its tooltip and the context menu still have it.
  func show(_ state: State?, in size: Rect) {
    let room: Double = min(size.width, size.height)
    let isInTrash: Bool = grid.contents.scope == .trash
    guard (state, size.width, room, isInTrash) != shown else { return }
    shown = (state, size.width, room, isInTrash)
    var visible: [Widget?] = []
    switch state {
    case .arriving:
      if sign == nil { sign = addColumn([Icon("list-add-symbolic", size: 32).styled("gap-sign")]) }
      visible = [sign]
    case .loading(let title, let progress):
      showWaiting(title, progress: progress, width: size.width, room: room)
      visible = [waiting?.column, room >= 60 ? waiting?.cancel : nil]
    case .failed(let reason), .unreadable(let reason):
      showProblem(
        reason.capitalizingFirstLetter, canRetry: state == .failed(reason: reason), room: room)
      visible = [problem?.column]
    case nil: break
    }
    for layer in [sign, waiting?.column, waiting?.cancel, problem?.column] {
      layer?.isVisible = visible.contains { $0 === layer }
    }
  }

  private func showWaiting(_ title: String, progress: Double?, width: Double, room: Double) {
    if waiting == nil {
      let label = Label().ellipsized().styled("caption", "dim-label")
      let bar = ProgressBar().aligned(.center, .center).named(tr("Progress"))
      let column: Widget = addColumn([Spinner(size: 24).aligned(.center, .center), label, bar])
      let cancel = Button(icon: "window-close-symbolic", name: tr("Cancel")) {
        [weak grid, slot] in
        if let slot = slot() { grid?.session.imports.cancel(slot) }
      }.styled("circular", "flat", "cell-button").aligned(.end, .start).skippedByFocus()
      overlay.add(layer: cancel)
      waiting = (column, label, bar, cancel)
    }
    waiting?.label.text = title.shortened(to: 28)
    waiting?.label.isVisible = !title.isEmpty && room >= 130
    waiting?.bar.isVisible = progress != nil && room >= 70
    if let progress { waiting?.bar.sized(width: Int(min(width * 0.6, 140))).setFraction(progress) }
  }

  private func showProblem(_ text: String, canRetry: Bool, room: Double) {
    if problem == nil {
      let retry: Widget = button("view-refresh-symbolic", tr("Retry")) { $0.imports.retry([$1]) }
      let refetch: Widget = button("folder-download-symbolic", tr("Fetch Again")) { session, id in
        Task { await session.refetch([id]) }
      }
      let remove: Widget = button("user-trash-symbolic", tr("Remove")) { $0.trash([$1]) }
      let buttons: Widget = Stack(.horizontal, spacing: 8, [retry, refetch, remove]).aligned(
        .center, .center)
      let warning: Widget = Icon("dialog-warning-symbolic", size: 24).styled("warning")
      let label = Label().wrapping(lines: 4, centered: true).styled("caption")
      problem = (addColumn([warning, label, buttons]), warning, label, buttons, retry, refetch)
    }
    guard let problem else { return }
    problem.column.setTooltip(text)
    problem.label.text = text
    (problem.warning.isVisible, problem.label.isVisible, problem.buttons.isVisible) = (
      room >= 170 || room < 96, room >= 130, room >= 96 && !shown.isInTrash
    )
    (problem.retry.isVisible, problem.refetch.isVisible) = (canRetry, !canRetry)
  }

  private func button(
    _ icon: String, _ name: String, act: @escaping @MainActor (LibrarySession, PictureID) -> Void
  ) -> Widget {
    Button(icon: icon, name: name) { [weak grid, slot] in
      if let grid, let id = slot()?.picture { act(grid.session, id) }
    }.styled("circular")
  }

  private func addColumn(_ children: [Widget]) -> Widget {
    let column: Widget = Stack(.vertical, spacing: 8, children).styled("cell-status").aligned(
      .fill, .center
    ).clipped().skippedByFocus()
    overlay.add(layer: column)
    return column
  }
}
