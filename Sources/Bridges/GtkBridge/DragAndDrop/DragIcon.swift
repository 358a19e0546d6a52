import CGtkShim
import DragDrop

/// The window in which the desktop shows a drag's previews over other applications.
@MainActor
final class DragIcon {
  /// Room around the front card for the cards behind it, the shadow and the badge.
  private static let margin: Double = 20

  var isShown: Bool = false {
    didSet { if isShown != oldValue { update() } }
  }

  private let isComposited: Bool = gdk_display_is_composited(gdk_display_get_default()) != 0
  private let window: Widget
  private let canvas: Canvas = Canvas().styled("drag-preview")
  /// The window's frame, measured from the pointer.
  private let area: Rect

  init(of stack: PreviewStack, drag: OpaquePointer?) {
    window = Widget(taking: g_object_ref(gtk_drag_icon_get_for_drag(drag)))
    let pose = stack.travellingPose()
    let side: Double = max(pose.frame.width, pose.frame.height)
    let room = Rect(center: pose.frame.center, width: side, height: side)
    area = isComposited ? room.inset(by: -Self.margin) : pose.frame
    let pointer = Point(x: -area.x, y: -area.y)
    canvas.draw = { [weak self] painter, bounds in
      // GTK skips a frame that is entirely empty, which would leave the last one on screen.
      guard let self, isShown else {
        return painter.fill(Rect(x: 0, y: 0, width: 1, height: 1), Color(0, alpha: 0.01))
      }
      if isComposited {
        stack.draw(in: pose, pointer: pointer, with: painter)
      } else {
        let front = Array(stack.cards(in: pose, pointer: pointer).prefix(1))
        stack.draw(front, with: painter, isFlat: true)
        stack.drawBadge(at: Point(x: bounds.maxX - 6, y: 20), with: painter)
      }
    }
    // On X11 a new icon flashes at the screen's corner, so it is one point large until it is needed.
    if salon_display_is_x11() == 0 { takeFullSize() } else { canvas.sized(width: 1, height: 1) }
    gtk_drag_icon_set_child(window.opaque, canvas.widget)
    gdk_drag_set_hotspot(drag, Int32(pointer.x), Int32(pointer.y))
    update()
  }

  private func takeFullSize() {
    canvas.sized(width: max(Int(area.width), 1), height: max(Int(area.height), 1))
  }

  private func update() {
    if isShown { takeFullSize() }
    // On Wayland a hidden surface loses its role as the drag icon, so there it is drawn empty.
    if salon_display_is_x11() == 0 { canvas.redraw() } else { window.isVisible = isShown }
  }
}
