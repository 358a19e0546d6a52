import DragDrop
import GalleryFeatures
import GtkBridge
import SystemSupport

/// What a cell shows when it has no picture.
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

  let layers: [Widget]

  private let column: Stack
  private let sign: Icon = Icon("list-add-symbolic", size: 32).styled("gap-sign")
  private let warning: Icon = Icon("dialog-warning-symbolic", size: 24).styled("warning")
  private let spinner: Spinner = Spinner(size: 24).aligned(.center, .center)
  private let label: Label = Label().wrapping(lines: 4, centered: true).styled("caption")
  private let bar: ProgressBar = ProgressBar().aligned(.center, .center).named("Progress")
  private let buttons: Stack
  private let cancel: Button
  private let retry: Button
  private let refetch: Button

  /// `slot` gives the cell's slot at the time of a click.
  init(grid: Grid, slot: @escaping @MainActor () -> SlotID?) {
    refetch = Button(icon: "folder-download-symbolic", name: "Fetch Again") { [weak grid] in
      if let id = slot()?.picture { Task { await grid?.session.refetch([id]) } }
    }.styled("circular")
    retry = Button(icon: "view-refresh-symbolic", name: "Retry") { [weak grid] in
      if let id = slot()?.picture { grid?.session.imports.retry([id]) }
    }
    let remove: Button = Button(icon: "user-trash-symbolic", name: "Remove") { [weak grid] in
      if let id = slot()?.picture { grid?.session.trash([id]) }
    }
    buttons = Stack(
      .horizontal, spacing: 8, [retry.styled("circular"), refetch, remove.styled("circular")]
    )
    .aligned(.center, .center)
    cancel = Button(icon: "window-close-symbolic", name: "Cancel") { [weak grid] in
      if let slot = slot() { grid?.session.imports.cancel(slot) }
    }.styled("circular", "flat", "cell-button").aligned(.end, .start).skippedByFocus()
    column = Stack(.vertical, spacing: 8, [sign, warning, spinner, label, bar, buttons]).styled(
      "cell-status"
    )
    .aligned(.fill, .center).clipped().skippedByFocus()
    layers = [column, cancel]
  }

  /// A small cell leaves out what would not fit; its tooltip and the context menu still have it.
  func show(_ state: State?, in size: Rect) {
    var text: String = ""
    var progress: Double?
    var (isLoading, canRetry, isProblem): (Bool, Bool, Bool) = (false, false, false)
    switch state {
    case .loading(let title, let fraction): (text, progress, isLoading) = (title, fraction, true)
    case .failed(let reason):
      (text, canRetry, isProblem) = (reason.capitalizingFirstLetter, true, true)
    case .unreadable(let reason): (text, isProblem) = (reason.capitalizingFirstLetter, true)
    case .arriving, nil: break
    }
    let room: Double = min(size.width, size.height)
    column.isVisible = state != nil
    column.setTooltip(isProblem ? text : nil)
    sign.isVisible = state == .arriving
    spinner.isVisible = isLoading
    cancel.isVisible = isLoading && room >= 60
    warning.isVisible = isProblem && (room >= 170 || room < 96)
    buttons.isVisible = isProblem && room >= 96
    (retry.isVisible, refetch.isVisible) = (canRetry, !canRetry)
    label.isVisible = !text.isEmpty && room >= 130
    label.text = isLoading ? text.shortened(to: 28) : text
    label.setStyle("dim-label", isLoading)
    bar.isVisible = progress != nil && room >= 70
    bar.sized(width: Int(min(size.width * 0.6, 140))).setFraction(progress ?? 0)
  }
}
