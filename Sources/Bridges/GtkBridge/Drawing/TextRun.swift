import CGtkShim
import DragDrop

/// One line of plain, bold text in a canvas's font, measured and ready to be drawn.
@MainActor
package struct TextRun {
  package let width: Double
  package let height: Double
  let layout: Object

  init(_ text: String, isSmall: Bool, in canvas: Canvas) {
    layout = Object(
      taking: UnsafeMutableRawPointer(gtk_widget_create_pango_layout(canvas.widget, nil)))
    let size: String = isSmall ? "small" : "medium"
    pango_layout_set_markup(
      layout.opaque, "<span size='\(size)' weight='bold'>\(escapingMarkup(text))</span>", -1)
    var pixels: (width: Int32, height: Int32) = (0, 0)
    pango_layout_get_pixel_size(layout.opaque, &pixels.width, &pixels.height)
    width = Double(pixels.width)
    height = Double(pixels.height)
  }
}
