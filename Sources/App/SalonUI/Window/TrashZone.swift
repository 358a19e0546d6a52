import DragDrop
import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The trash button, and the much larger drop zone that opens around it during a drag.
@MainActor
final class TrashZone {
  let root: Stack

  private let target: TrashTarget
  private let button: Button
  private let label: Label = Label().ellipsized().yielding()
  private let revealer: Revealer
  private let well: Stack
  private unowned let window: Window
  private var reaction: Reaction?

  init(
    in window: Window, target: TrashTarget, bridge: DragDropBridge,
    clicked: @escaping @MainActor () -> Void
  ) {
    self.target = target
    button = Button(icon: "user-trash-symbolic", name: tr("Trash"), clicked: clicked).styled("flat")
    revealer = Revealer(label)
    well = Stack(.horizontal, [revealer, button]).styled("trash-well")
    root = Stack(.horizontal, [well]).styled("trash-zone")
    self.window = window
    bridge.attach(target.interaction, to: root)
    target.iconFrame = { [button, unowned root] in
      button.convert(Rect(center: button.bounds.center, width: 12, height: 12), to: root)
    }
    reaction = .updatingWidgets { [weak self] in self?.update() }
  }

  private func update() {
    let state: TrashTarget.State = target.state
    var isHovered: Bool = state == .swallowing
    switch state {
    case .inviting:
      label.text = tr("Drop Here to Remove")
    case .hovered(let count):
      label.text =
        count.map { tr($0, "Remove Picture", "Remove {n} Pictures") } ?? tr("Remove Gallery")
      isHovered = true
    case .forbidding:
      label.text = tr("Only Salon’s Pictures")
    case .resting, .swallowing:
      break
    }
    // The width is the same for every text, or the zone would shrink away from under the pointer.
    label.sized(width: min(max(Int(window.bounds.width) - 380, 0), Int(window.lineHeight * 11.5)))
    revealer.setRevealed(state != .resting)
    well.setStyle("inviting", state == .inviting)
    well.setStyle("hovered", isHovered)
    well.setStyle("forbidding", state == .forbidding)
    let trashIcon = isHovered ? "user-trash-full-symbolic" : "user-trash-symbolic"
    button.setIcon(state == .forbidding ? "action-unavailable-symbolic" : trashIcon)
  }
}
