import CGtkShim
import DragDrop

/// Draws into one frame of a canvas.
@MainActor
package struct Painter {
  let snapshot: OpaquePointer?
  let canvas: Canvas

  /// The canvas's CSS `color`, which is how a drawing follows the theme.
  package var foreground: Color {
    var color = Color(0)
    salon_widget_get_color(canvas.widget, &color.rgba)
    return color
  }

  package func fill(_ rect: Rect, _ color: Color) {
    var bounds = rect.graphene
    var rgba = color.rgba
    gtk_snapshot_append_color(snapshot, &rgba, &bounds)
  }

  package func draw(_ texture: Texture, in rect: Rect) {
    var bounds: graphene_rect_t = rect.graphene
    gtk_snapshot_append_texture(snapshot, texture.pointer, &bounds)
  }

  package func outline(_ rect: Rect, radius: Double, width: Double, _ color: Color) {
    var shape: GskRoundedRect = rect.rounded(radius)
    gtk_snapshot_append_border(
      snapshot, &shape, Array(repeating: Float(width), count: 4),
      Array(repeating: color.rgba, count: 4))
  }

  /// `depth` is how high above the page the shape floats, from 0 to 1.
  package func shadow(around rect: Rect, radius: Double, depth: Double) {
    var shape = rect.rounded(radius)
    var rgba = Color(0, alpha: 0.4 * depth).rgba
    gtk_snapshot_append_outset_shadow(
      snapshot, &shape, &rgba, 0, Float(5 * depth), 0, Float(14 * depth))
  }

  package func clipped(to rect: Rect, radius: Double, _ body: () -> Void) {
    var shape: GskRoundedRect = rect.rounded(radius)
    gtk_snapshot_push_rounded_clip(snapshot, &shape)
    body()
    gtk_snapshot_pop(snapshot)
  }

  package func faded(to opacity: Double, _ body: () -> Void) {
    guard opacity < 1 else { return body() }
    gtk_snapshot_push_opacity(snapshot, max(opacity, 0))
    body()
    gtk_snapshot_pop(snapshot)
  }

  package func rotated(by degrees: Double, around pivot: Point, _ body: () -> Void) {
    guard degrees != 0 else { return body() }
    moved(by: pivot) {
      gtk_snapshot_rotate(snapshot, Float(degrees))
      moved(by: Point(x: -pivot.x, y: -pivot.y), body)
    }
  }

  /// A pill with bold white text. Its right edge and vertical middle are at `anchor`.
  func badge(_ text: String, at anchor: Point, _ color: Color) {
    let layout: OpaquePointer? = gtk_widget_create_pango_layout(canvas.widget, nil)
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    pango_layout_set_markup(layout, "<b>\(escapingMarkup(text))</b>", -1)
    var width: Int32 = 0
    var height: Int32 = 0
    pango_layout_get_pixel_size(layout, &width, &height)
    let side = Double(height) + 8
    let length: Double = max(Double(width) + 16, side)
    let pill = Rect(x: anchor.x - length, y: anchor.y - side / 2, width: length, height: side)
    clipped(to: pill, radius: side / 2) { fill(pill, color) }
    outline(pill.inset(by: -1), radius: side / 2 + 1, width: 2, Color(0xFFFFFF))
    var white: GdkRGBA = Color(0xFFFFFF).rgba
    moved(by: Point(x: pill.center.x - Double(width) / 2, y: pill.y + 4)) {
      gtk_snapshot_append_layout(snapshot, layout, &white)
    }
  }

  private func moved(by offset: Point, _ body: () -> Void) {
    var point = graphene_point_t(x: Float(offset.x), y: Float(offset.y))
    gtk_snapshot_save(snapshot)
    gtk_snapshot_translate(snapshot, &point)
    body()
    gtk_snapshot_restore(snapshot)
  }
}

extension Rect {
  fileprivate var graphene: graphene_rect_t {
    graphene_rect_t(
      origin: graphene_point_t(x: Float(x), y: Float(y)),
      size: graphene_size_t(width: Float(width), height: Float(height)))
  }

  fileprivate func rounded(_ radius: Double) -> GskRoundedRect {
    var shape = GskRoundedRect()
    var bounds = graphene
    gsk_rounded_rect_init_from_rect(
      &shape, &bounds, Float(max(min(radius, width / 2, height / 2), 0)))
    return shape
  }
}
