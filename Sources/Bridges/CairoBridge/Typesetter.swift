import CCairo
import DragDrop

/// Draws text through Pango, which finds a font for any script. It has a font map of its own, since Pango's
/// usual one belongs to a thread, and would load every font again for each.
final class Typesetter {
  private static let families: String = "Inter, Adwaita Sans, Cantarell, Noto Sans, Sans"
  private static let pangoScale: Double = 1024

  private let fonts: UnsafeMutablePointer<PangoFontMap>? = pango_cairo_font_map_new()
  private let context: OpaquePointer?

  /// Glyphs are neither hinted nor moved to whole units, so lines break alike at every scale.
  init() {
    context = pango_font_map_create_context(fonts)
    let options = cairo_font_options_create()
    defer { cairo_font_options_destroy(options) }
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
    pango_cairo_context_set_font_options(context, options)
    pango_context_set_round_glyph_positions(context, 0)
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(context))
    g_object_unref(fonts)
  }

  /// Returns the height of its lines. `drop` moves it down.
  func draw(_ block: TextBlock, drop: Double, on cairo: OpaquePointer?) -> Double {
    guard !block.text.isEmpty else { return 0 }
    let layout = makeLayout(of: block)
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    let count = pango_layout_get_line_count(layout)
    for index in 0..<count {
      let line = pango_layout_get_line_readonly(layout, index)
      var extents = PangoRectangle()
      pango_layout_line_get_extents(line, nil, &extents)
      let length = Double(extents.width) / Self.pangoScale
      let isRightToLeft = pango_layout_line_get_resolved_direction(line) == PANGO_DIRECTION_RTL
      let isAtRight = block.alignment == .right || (block.alignment == .natural && isRightToLeft)
      let x = isAtRight ? block.x + block.width - length : block.x
      let baseline = block.baseline + drop + Double(index) * block.style.leading
      cairo_move_to(cairo, x, baseline)
      pango_cairo_show_layout_line(cairo, line)
      if let link = block.link {
        Self.add(
          link,
          in: Rect(
            x: x, y: baseline - block.style.size, width: length, height: block.style.leading),
          on: cairo)
      }
    }
    return Double(count) * block.style.leading
  }

  func width(of block: TextBlock) -> Double {
    let layout = makeLayout(of: block)
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    var extents = PangoRectangle()
    pango_layout_get_extents(layout, nil, &extents)
    return Double(extents.width) / Self.pangoScale
  }

  private static func add(_ link: String, in area: Rect, on cairo: OpaquePointer?) {
    // cairo reads the numbers in the user's locale, so they are whole.
    let numbers = [area.x, area.y, area.width + 1, area.height + 1].map { "\(Int($0))" }.joined(
      separator: " ")
    let address = link.replacing("\\", with: "%5C").replacing("'", with: "%27")
    // A link outside any other tag makes cairo 1.16 refer to objects that it never writes.
    cairo_tag_begin(cairo, "Span", nil)
    cairo_tag_begin(cairo, CAIRO_TAG_LINK, "rect=[\(numbers)] uri='\(address)'")
    cairo_tag_end(cairo, CAIRO_TAG_LINK)
    cairo_tag_end(cairo, "Span")
  }

  private func makeLayout(of block: TextBlock) -> OpaquePointer? {
    let layout = pango_layout_new(context)
    let font = pango_font_description_new()
    defer { pango_font_description_free(font) }
    pango_font_description_set_family(font, Self.families)
    pango_font_description_set_weight(
      font, block.style.isBold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL)
    pango_font_description_set_absolute_size(font, block.style.size * Self.pangoScale)
    pango_layout_set_font_description(layout, font)
    pango_layout_set_text(layout, block.text, -1)
    pango_layout_set_width(layout, Int32(max(block.width, 1) * Self.pangoScale))
    pango_layout_set_height(layout, Int32(-block.lines))
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
    return layout
  }
}
