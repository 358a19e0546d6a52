import GalleryFeatures
import GtkBridge
import Localization
import Scheduling

/// The few buttons of a reference window, which show only while the pointer moves over it.
@MainActor
final class ReferenceControls {
  let root: Stack

  private let idle: IdleWatch = IdleWatch()
  private let more: PopupButton
  private var reaction: Reaction?

  /// `pin` is the button that keeps the window on top, or leads to the desktop's way of doing so.
  init(over area: Widget, pin: Widget, menu: @escaping @MainActor () -> [[MenuItem]]) {
    let grip = WindowHandle(Icon("list-drag-handle-symbolic").sized(width: 34))
    grip.setTooltip(tr("Drag to Move the Window"))
    grip.setCursor("move")
    let more = PopupButton(Icon("view-more-symbolic"), name: tr("More"), menu: menu)
    root = Stack(
      .horizontal, [grip, pin, more.root, Button(icon: "window-close-symbolic", .close)]
    )
    .styled("toolbar", "osd", "floating-controls").aligned(.center, .start)
    self.more = more
    area.onHover { [idle] point in
      if point == nil { idle.rest() } else { idle.follow(point) }
    }
    area.onTouch(idle.wake)
    // They say where they are when the window opens.
    idle.wake()
    reaction = .updatingWidgets { [idle, root] in root.setStyle("resting", idle.isIdle) }
  }

}
