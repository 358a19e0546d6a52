import CGtkShim
import DragDrop
import PixelGeometry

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

  /// Draws an enlarged texture with sharp squares, for which GTK 4.8 has no call. Only the part
  /// within `clip` is drawn.
  package func drawSquarePixels(_ texture: Texture, in rect: Rect, within clip: Rect) {
    guard let shown = rect.intersection(clip) else { return }
    let (across, down) = (rect.width / Double(texture.width), rect.height / Double(texture.height))
    let columns = (Int((shown.x - rect.x) / across)..<Int((shown.maxX - rect.x) / across) + 1)
      .clamped(to: 0..<texture.width)
    let rows = (Int((shown.y - rect.y) / down)..<Int((shown.maxY - rect.y) / down) + 1).clamped(
      to: 0..<texture.height)
    guard let surface = texture.surface(columns: columns, rows: rows) else {
      return draw(texture, in: rect)
    }
    defer { cairo_surface_destroy(surface) }
    var bounds = shown.graphene
    let context: OpaquePointer? = gtk_snapshot_append_cairo(snapshot, &bounds)
    defer { cairo_destroy(context) }
    cairo_translate(context, rect.x, rect.y)
    cairo_scale(context, across, down)
    cairo_set_source_surface(context, surface, Double(columns.lowerBound), Double(rows.lowerBound))
    cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_NEAREST)
    cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD)
    cairo_paint(context)
  }

  /// Draws a video's current frame upright. `quarterTurns` are those that its file asks for.
  package func draw(_ video: VideoPlayer, in rect: Rect, quarterTurns: Int) {
    let turns = VideoPlayer.turnsByItself ? 0 : quarterTurns
    let stored =
      turns % 2 == 0 ? rect : Rect(center: rect.center, width: rect.height, height: rect.width)
    rotated(by: Double(90 * turns), around: rect.center) {
      moved(by: Point(x: stored.x, y: stored.y)) {
        gdk_paintable_snapshot(video.opaque, snapshot, stored.width, stored.height)
      }
    }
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

  package func clipped(to rect: Rect, _ body: () -> Void) {
    var bounds: graphene_rect_t = rect.graphene
    gtk_snapshot_push_clip(snapshot, &bounds)
    body()
    gtk_snapshot_pop(snapshot)
  }

  /// The weights are those of ITU-R BT.601, as in painting programs' luminosity.
  package func greyed(_ isGrey: Bool, _ body: () -> Void) {
    guard isGrey else { return body() }
    let rows: [Float] = [0.299, 0.587, 0.114].flatMap { [$0, $0, $0, 0] } + [0, 0, 0, 1]
    salon_snapshot_push_color_matrix(snapshot, rows)
    body()
    gtk_snapshot_pop(snapshot)
  }

  package func draw(_ still: Still, in rect: Rect) {
    moved(by: Point(x: rect.x, y: rect.y)) {
      gdk_paintable_snapshot(still.opaque, snapshot, rect.width, rect.height)
    }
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

  package func measure(_ text: String, isSmall: Bool = false) -> TextRun {
    TextRun(text, isSmall: isSmall, in: canvas)
  }

  package func measure(line text: String, size: Int) -> TextRun {
    TextRun(line: text, size: size, in: canvas)
  }

  /// Draws a text from its top left corner, at a multiple of the size that it was measured at.
  package func draw(_ text: TextRun, at corner: Point, scale: Double, _ color: Color) {
    var rgba: GdkRGBA = color.rgba
    moved(by: corner) {
      gtk_snapshot_scale(snapshot, Float(scale), Float(scale))
      gtk_snapshot_append_layout(snapshot, text.layout.opaque, &rgba)
    }
  }

  /// A centred text of `size` points, which is cut short after some lines.
  package func measure(
    _ text: String, size: Double, isBold: Bool = false, width: Double, lines: Int
  ) -> TextRun {
    TextRun(text, size: size, isBold: isBold, width: width, lines: lines, in: canvas)
  }

  package func draw(_ text: TextRun, centeredOn center: Point, _ color: Color) {
    var rgba: GdkRGBA = color.rgba
    moved(
      by: Point(
        x: (center.x - text.width / 2 - text.indent).rounded(),
        y: (center.y - text.height / 2).rounded())
    ) {
      gtk_snapshot_append_layout(snapshot, text.layout.opaque, &rgba)
    }
  }

  /// Draws one of the theme's symbolic icons in a square.
  package func draw(icon name: String, in square: Rect, _ color: Color) {
    let theme: OpaquePointer? = gtk_icon_theme_get_for_display(gdk_display_get_default())
    let icon = Object(
      taking: UnsafeMutableRawPointer(
        gtk_icon_theme_lookup_icon(
          theme, name, nil, Int32(square.width), Int32(canvas.scale), GTK_TEXT_DIR_NONE,
          SALON_ICON_SYMBOLIC)))
    let colors: [GdkRGBA] = Array(repeating: color.rgba, count: 4)
    withExtendedLifetime(icon) {
      moved(by: Point(x: square.x.rounded(), y: square.y.rounded())) {
        gtk_symbolic_paintable_snapshot_symbolic(
          icon.opaque, snapshot, square.width, square.height, colors, 4)
      }
    }
  }

  package func fill(_ rect: Rect, radius: Double, _ color: Color) {
    clipped(to: rect, radius: radius) { fill(rect, color) }
  }

  /// A pill with bold white text. Its right edge and vertical middle are at `anchor`.
  func badge(_ text: String, at anchor: Point, _ color: Color) {
    let run: TextRun = measure(text)
    let side: Double = run.height + 8
    let length: Double = max(run.width + 16, side)
    let pill = Rect(x: anchor.x - length, y: anchor.y - side / 2, width: length, height: side)
    fill(pill, radius: side / 2, color)
    outline(pill.inset(by: -1), radius: side / 2 + 1, width: 2, Color(0xFFFFFF))
    draw(run, centeredOn: pill.center, Color(0xFFFFFF))
  }

  /// Lets `body` draw a picture that is not yet turned, into the rectangle that it is given. That
  /// then lies on `frame`, corner on corner, so whole pixels stay whole.
  package func oriented(_ orientation: Orientation, in frame: Rect, _ body: (Rect) -> Void) {
    guard orientation != .upright else { return body(frame) }
    let (width, height) =
      orientation.isSideways ? (frame.height, frame.width) : (frame.width, frame.height)
    let turns = orientation.quarterTurns
    let startsRight = (turns == 1 || turns == 2) != orientation.isMirrored
    moved(by: Point(x: startsRight ? frame.maxX : frame.x, y: turns >= 2 ? frame.maxY : frame.y)) {
      if orientation.isMirrored { gtk_snapshot_scale(snapshot, -1, 1) }
      gtk_snapshot_rotate(snapshot, Float(90 * turns))
      body(Rect(x: 0, y: 0, width: width, height: height))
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
