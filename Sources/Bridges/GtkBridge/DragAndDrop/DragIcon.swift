import CGtkShim
import DragDrop

/// The window in which the desktop shows a drag's previews over other applications.
@MainActor
final class DragIcon {
  /// Room around the front card for the cards behind it, the shadow and the badge.
  private static let margin: Double = 20

  var isShown: Bool = true {
    didSet {
      guard isShown != oldValue else { return }
      // On Wayland a hidden surface loses its role as the drag icon, so there it is drawn empty.
      if salon_display_is_x11() == 0 { canvas.redraw() } else { window.isVisible = isShown }
    }
  }

  private let isComposited: Bool = gdk_display_is_composited(gdk_display_get_default()) != 0
  private let window: Widget
  private let canvas: Canvas = Canvas()

  init(of stack: PreviewStack, drag: OpaquePointer?) {
    window = Widget(taking: g_object_ref(gtk_drag_icon_get_for_drag(drag)))
    let front: Rect = stack.frame(pointer: .zero, at: .infinity)
    let side: Double = max(front.width, front.height)
    let area: Rect =
      isComposited
      ? Rect(center: front.center, width: side, height: side).inset(by: -Self.margin) : front
    canvas.sized(width: max(Int(area.width), 1), height: max(Int(area.height), 1))
    canvas.draw = { [weak self] painter, bounds in
      // GTK skips a frame that is entirely empty, which would leave the last one on screen.
      guard let self, isShown else {
        return painter.fill(Rect(x: 0, y: 0, width: 1, height: 1), Color(0, alpha: 0.01))
      }
      if isComposited {
        stack.drawCarried(in: front.offset(x: -area.x, y: -area.y), with: painter)
      } else {
        stack.draw(Array(stack.cards(in: bounds).prefix(1)), with: painter, isFlat: true)
        stack.drawBadge(at: Point(x: bounds.maxX - 6, y: 20), with: painter)
      }
    }
    gtk_drag_icon_set_child(window.opaque, canvas.widget)
    gdk_drag_set_hotspot(drag, Int32(-area.x), Int32(-area.y))
  }
}
