import DragDrop
import GalleryFeatures
import GalleryModel
import GtkBridge
import Localization

/// What a cell shows when it is a section's heading.
@MainActor
final class SectionHeading {
  let root: Stack = Stack(.vertical).styled("section")

  private let name: Label = Label().ellipsized().leading().styled("heading")
  private let count: Label = Label().styled("dim-label", "numeric").leading().expanding(
    horizontally: true)
  private let line: Stack = Stack(.horizontal, spacing: 8).styled("line")
  private let body: Label = Label(tr("Drag pictures here")).ellipsized().styled("body", "dim-label")
    .expanding(vertically: true)
  private var fold: Button?
  private let duplicates: DuplicateCommands
  /// For the headings that queries make. They are made when one is first shown.
  private var buttons: (keep: Button, apart: Button, more: Button)?
  private var shown: CellState.Heading?

  init(actions: CellActions) {
    duplicates = actions.duplicates
    let fold = Button(icon: "pan-down-symbolic", name: tr("Fold or Unfold")) { [weak self] in
      if let section = self?.shown?.section { actions.sections.toggleFold(section) }
    }
    line.setChildren([
      fold.styled("flat", "circular").aligned(.start, .center).skippedByFocus(), name, count,
    ])
    root.setChildren([line, body])
    self.fold = fold
  }

  /// An empty section's cell is higher than its heading, and has a place to drop on.
  func show(_ state: CellState, in frame: Rect) {
    guard let heading = state.heading else { return }
    name.text = state.name
    count.text = heading.count
    line.sized(height: Int(state.look.geometry.headingHeight) - 2)
    body.isVisible = frame.height > state.look.geometry.headingHeight + 1
    root.setStyle("cursor", heading.hasCursor)
    root.setStyle("drop-target", state.look.isTargeted || state.look.dragState == .gap)
    root.opacity = state.look.dragState == .lifted ? 0.35 : 1
    if heading.isFolded != shown?.isFolded {
      fold?.setIcon(heading.isFolded ? "pan-end-symbolic" : "pan-down-symbolic")
    }
    fold?.isVisible = heading.canFold
    name.setStyle("first", !heading.canFold)
    showButtons(for: frame.width > 420 ? heading.kind : .own)
    shown = heading
  }

  /// A probable group has no button that decides without a look.
  private func showButtons(for kind: Section.Kind) {
    if kind != .own, buttons == nil {
      let made = (
        groupButton(tr("Keep the Largest"), duplicates.keepLargest),
        groupButton(WindowAction.keepApart.plainTitle, duplicates.keepApart), Button(.showMore)
      )
      for button in [made.0, made.1, made.2] {
        line.append(button.styled("flat", "worded").aligned(.end, .center).skippedByFocus())
      }
      buttons = made
    }
    buttons?.keep.isVisible = kind == .same
    buttons?.apart.isVisible = kind == .same || kind == .probable
    buttons?.more.isVisible = kind == .subject
  }

  private func groupButton(_ title: String, _ command: @escaping @MainActor (SectionID) -> Void)
    -> Button
  {
    Button(title) { [weak self] in
      if let section = self?.shown?.section { command(section) }
    }
  }
}
