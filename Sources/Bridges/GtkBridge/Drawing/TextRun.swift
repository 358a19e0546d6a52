import CGtkShim
import GLibBridge

/// Plain text in a canvas's font, measured and ready to be drawn.
@MainActor
package struct TextRun {
  package let width: Double
  package let height: Double
  /// How far in from the layout's edge the text starts.
  let indent: Double
  let layout: Object

  /// One bold line.
  init(_ text: String, isSmall: Bool, in canvas: Canvas) {
    self.init(text, attributes: "size='\(isSmall ? "small" : "medium")' weight='bold'", in: canvas)
    { _ in }
  }

  /// One line of `size` points.
  init(line text: String, size: Int, in canvas: Canvas) {
    self.init(text, attributes: "font='\(size)px'", in: canvas) { _ in }
  }

  /// Centred lines. `size` and `width` are in the canvas's points.
  init(_ text: String, size: Double, isBold: Bool, width: Double, lines: Int, in canvas: Canvas) {
    let attributes =
      "font='\(max(Int(size.rounded()), 1))px' weight='\(isBold ? "bold" : "normal")'"
    self.init(text, attributes: attributes, in: canvas) { layout in
      pango_layout_set_width(layout, Int32(max(width, 1)) * PANGO_SCALE)
      pango_layout_set_height(layout, Int32(-lines))
      pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
      pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
      pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER)
    }
  }

  private init(
    _ text: String, attributes: String, in canvas: Canvas, arrange: (OpaquePointer?) -> Void
  ) {
    layout = Object(
      taking: UnsafeMutableRawPointer(gtk_widget_create_pango_layout(canvas.widget, nil)))
    pango_layout_set_markup(layout.opaque, "<span \(attributes)>\(escapingMarkup(text))</span>", -1)
    arrange(layout.opaque)
    var extents = PangoRectangle()
    pango_layout_get_pixel_extents(layout.opaque, nil, &extents)
    width = Double(extents.width)
    height = Double(extents.height)
    indent = Double(extents.x)
  }
}
