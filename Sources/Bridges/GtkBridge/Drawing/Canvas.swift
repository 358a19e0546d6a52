import CGtkShim
import DragDrop

/// A widget that is drawn by a closure.
package final class Canvas: Widget {
  /// Lets the C widget, which is made before `self` exists, find the canvas without retaining it.
  private final class Drawer {
    weak var canvas: Canvas?
  }

  package var draw: @MainActor (Painter, Rect) -> Void = { _, _ in }

  package init() {
    let drawer = Drawer()
    super.init(
      taking: salon_canvas_new(
        { box, snapshot, width, height in
          Box<Drawer>.open(box, with: snapshot) { drawer, snapshot in
            guard let canvas = drawer.canvas else { return }
            canvas.draw(
              Painter(snapshot: snapshot, canvas: canvas),
              Rect(x: 0, y: 0, width: Double(width), height: Double(height)))
          }
        }, Box.retain(drawer), releaseBox))
    drawer.canvas = self
  }
}
