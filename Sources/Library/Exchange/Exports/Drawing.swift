import CCairo
import DragDrop
import Imaging
import Posix

/// A cairo surface and its context. One task uses it, on one thread at a time.
final class Drawing: @unchecked Sendable {
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  private let surface: OpaquePointer?
  private let context: OpaquePointer?

  private init(taking surface: OpaquePointer?) {
    self.surface = surface
    context = cairo_create(surface)
  }

  /// In points.
  convenience init(pdfAt path: FilePath, page: Rect, title: String) {
    self.init(taking: path.withCString { cairo_pdf_surface_create($0, page.width, page.height) })
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title)
  }

  /// White, in pixels.
  convenience init(width: Int, height: Int) {
    self.init(taking: cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(width), Int32(height)))
    cairo_set_source_rgb(context, 1, 1, 1)
    cairo_paint(context)
  }

  deinit {
    cairo_destroy(context)
    cairo_surface_destroy(surface)
  }

  /// Embeds a JPEG in a PDF as it is, without decoding it.
  func place(jpeg: [UInt8], in frame: Rect) {
    let image: OpaquePointer? = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, Int32(frame.width.rounded(.up)), Int32(frame.height.rounded(.up)))
    let copy: UnsafeMutableRawPointer? = g_memdup2(jpeg, gsize(jpeg.count))
    cairo_surface_set_mime_data(
      image, "image/jpeg", copy?.assumingMemoryBound(to: UInt8.self), UInt(jpeg.count), g_free, copy
    )
    paint(taking: image, in: frame)
  }

  /// The first frame, on a backdrop.
  func place(_ frames: Frames, on backdrop: UInt32, in frame: Rect) {
    let image: OpaquePointer? = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, Int32(frames.width), Int32(frames.height))
    guard
      let data = UnsafeMutableRawPointer(cairo_image_surface_get_data(image))?.assumingMemoryBound(
        to: UInt32.self)
    else { return }
    for pixel in 0..<frames.width * frames.height {
      let alpha = UInt32(frames.rgba[4 * pixel + 3])
      var color: UInt32 = 0
      for band in 0..<3 {
        let behind: UInt32 = backdrop >> UInt32(16 - 8 * band) & 0xFF
        color =
          color << 8 | (UInt32(frames.rgba[4 * pixel + band]) * alpha + behind * (255 - alpha))
          / 255
      }
      data[pixel] = color
    }
    cairo_surface_mark_dirty(image)
    paint(taking: image, in: frame)
  }

  /// Centred, and cut short if it does not fit. Pango finds a font for any script.
  func write(_ text: String, size: Double, in frame: Rect) {
    let layout: OpaquePointer? = pango_cairo_create_layout(context)
    let font: OpaquePointer? = pango_font_description_from_string("Sans")
    pango_font_description_set_absolute_size(font, size * 1024)
    pango_layout_set_font_description(layout, font)
    pango_layout_set_text(layout, text, -1)
    pango_layout_set_width(layout, Int32(frame.width * 1024))
    pango_layout_set_height(layout, Int32(frame.height * 1024))
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER)
    cairo_set_source_rgb(context, 0.15, 0.15, 0.15)
    cairo_move_to(context, frame.x, frame.y)
    pango_cairo_show_layout(context, layout)
    pango_font_description_free(font)
    g_object_unref(UnsafeMutableRawPointer(layout))
  }

  func endPage() throws {
    cairo_show_page(context)
    try check(cairo_status(context))
  }

  func finish() throws {
    cairo_surface_finish(surface)
    try check(cairo_surface_status(surface))
  }

  func save(pngAt path: FilePath) throws {
    try check(path.withCString { cairo_surface_write_to_png(surface, $0) })
  }

  private func paint(taking image: OpaquePointer?, in frame: Rect) {
    cairo_save(context)
    cairo_translate(context, frame.x, frame.y)
    cairo_scale(
      context, frame.width / Double(cairo_image_surface_get_width(image)),
      frame.height / Double(cairo_image_surface_get_height(image)))
    cairo_set_source_surface(context, image, 0, 0)
    cairo_paint(context)
    cairo_restore(context)
    cairo_surface_destroy(image)
  }

  private func check(_ status: cairo_status_t) throws {
    guard status == CAIRO_STATUS_SUCCESS else {
      throw Failure(description: String(cString: cairo_status_to_string(status)))
    }
  }
}
