import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The trash button, and the much wider drop zone that fades in over it and its neighbours during a
/// drag. The zone is a layer on the header bar, so it moves nothing.
@MainActor
final class TrashZone {
  /// The zone's width, in heights of a line of text. It is the same for every label, or the zone
  /// would shrink away from under the pointer.
  private static let width: Double = 12.5
  private static let iconRoom: Double = 40

  /// It covers the trash and the five buttons before it whole, even with a small font.
  private static let leastWidth: Double = 6 * iconRoom

  let button: Button
  let layer: Revealer

  private let target: TrashTarget
  private let label: Label = Label().ellipsized().yielding().expanding(horizontally: true)
  private let icon: Icon = Icon("user-trash-symbolic").sized(width: Int(iconRoom))
  private let well: Stack
  private var reaction: Reaction?

  init(target: TrashTarget, bridge: DragDropBridge, clicked: @escaping @MainActor () -> Void) {
    self.target = target
    button = Button(toggleIcon: "user-trash-symbolic", name: tr("Trash"), clicked: clicked)
    button.styled("flat", "trash-button")
    well = Stack(.horizontal, [label, icon]).styled("trash-well")
    layer = Revealer(well, by: .fading).styled("trash-zone").aligned(.end, .fill)
    for widget in [button, layer] { bridge.attach(target.interaction, to: widget, view: button) }
    target.iconFrame = { [button] in Rect(center: button.bounds.center, width: 12, height: 12) }
  }

  /// Starts to follow the drags. `title` is hidden while the zone would cut it.
  func lie(over header: Widget, title: Widget) {
    reaction = .updatingWidgets { [weak self, weak header] in
      guard let self, let header else { return }
      let state: TrashTarget.State = target.state
      let frame: Rect? = state == .resting ? nil : place(in: header)
      let titleFrame: Rect? = title.convert(title.bounds, to: header)
      title.setStyle("covered", titleFrame.flatMap { frame?.intersects($0) } ?? false)
      show(state)
    }
  }

  /// Puts the zone's icon on the button's, and returns the zone's frame.
  private func place(in header: Widget) -> Rect? {
    guard let middle = button.convert(button.bounds.center, to: header) else { return nil }
    let bounds: Rect = header.bounds
    let fromEnd: Double = Application.isMirrored ? middle.x : bounds.width - middle.x
    let margin: Double = max(fromEnd - Self.iconRoom / 2, 0)
    let width: Double = min(
      max(header.lineHeight * Self.width, Self.leastWidth), bounds.width - margin - 4)
    well.sized(width: max(Int(width), 0))
    layer.setEndMargin(margin)
    let x: Double = Application.isMirrored ? margin : bounds.width - margin - width
    return Rect(x: x, y: 0, width: width, height: bounds.height)
  }

  private func show(_ state: TrashTarget.State) {
    layer.setRevealed(state != .resting)
    // A refusal is shown only while the drag is on the button, so the zone must not come between.
    layer.setTakesPointer(state != .resting && state != .forbidding)
    switch state {
    case .inviting:
      show(tr("Drop Here to Trash"), icon: "user-trash-symbolic", style: nil)
    case .hovered(let count):
      let text = count > 1 ? tr(count, "Move {n} to Trash") : tr("Move to Trash")
      show(text, icon: "user-trash-full-symbolic", style: "hovered")
    case .hoveredByTag:
      show(tr("Remove the Tag"), icon: "user-trash-full-symbolic", style: "hovered")
    case .forbidding:
      show(tr("Only Salon’s Pictures"), icon: "action-unavailable-symbolic", style: "forbidding")
    case .resting, .swallowing:
      break
    }
  }

  private func show(_ text: String, icon name: String, style: String?) {
    label.text = text
    icon.setName(name)
    for known in ["hovered", "forbidding"] { well.setStyle(known, known == style) }
  }
}
