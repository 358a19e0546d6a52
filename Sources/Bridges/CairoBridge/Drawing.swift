import CCairo
import DragDrop
import Localization
import Posix
import Texts

/// A cairo surface and its context, on the way to a PDF or a PNG file. Every call blocks, and one
/// thread uses it at a time.
package final class Drawing: @unchecked Sendable {
  /// A failure in cairo's own words. A failed write is a `SystemError` instead.
  package struct Failure: Explainable {
    package let explanation: String
  }

  private static let write: cairo_write_func_t = { context, bytes, count in
    FileSink.write(bytes, count: Int(count), to: context)
      ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR
  }
  private static let pangoScale: Double = 1024

  private let sink: FileSink
  private let surface: OpaquePointer?
  private let context: OpaquePointer?

  /// The page is measured in points. cairo fails on a `title` with a noncharacter in it.
  package init(pdfAt path: FilePath, page: Rect, title: String) throws {
    sink = try FileSink(creating: path)
    surface = cairo_pdf_surface_create_for_stream(Self.write, sink.context, page.width, page.height)
    context = cairo_create(surface)
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title)
  }

  /// A white image, measured in pixels.
  package init(pngAt path: FilePath, width: Int, height: Int) throws {
    sink = try FileSink(creating: path)
    surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(width), Int32(height))
    context = cairo_create(surface)
    cairo_set_source_rgb(context, 1, 1, 1)
    cairo_paint(context)
  }

  deinit {
    sink.close()
    cairo_destroy(context)
    cairo_surface_destroy(surface)
  }

  /// Embeds a JPEG in a PDF as it is, without decoding it.
  package func place(jpeg: [UInt8], in frame: Rect) {
    let image = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, Int32(frame.width.rounded(.up)), Int32(frame.height.rounded(.up)))
    let copy = g_memdup2(jpeg, gsize(jpeg.count))
    cairo_surface_set_mime_data(
      image, "image/jpeg", copy?.assumingMemoryBound(to: UInt8.self), UInt(jpeg.count), g_free, copy
    )
    paint(taking: image, in: frame)
  }

  /// Lays pixels with straight alpha over a backdrop of `0xRRGGBB`.
  package func place(rgba: [UInt8], width: Int, height: Int, on backdrop: UInt32, in frame: Rect) {
    let image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(width), Int32(height))
    // Without memory there is no data, and painting the image puts the context in an error state.
    if let data = UnsafeMutableRawPointer(cairo_image_surface_get_data(image)) {
      let pixels = data.assumingMemoryBound(to: UInt32.self)
      for pixel in 0..<width * height {
        let alpha = UInt32(rgba[4 * pixel + 3])
        var color: UInt32 = 0
        for band in 0..<3 {
          let behind = backdrop >> UInt32(16 - 8 * band) & 0xFF
          color =
            color << 8 | (UInt32(rgba[4 * pixel + band]) * alpha + behind * (255 - alpha)) / 255
        }
        pixels[pixel] = color
      }
      cairo_surface_mark_dirty(image)
    }
    paint(taking: image, in: frame)
  }

  /// Centres a text, and cuts it short if it does not fit. Pango finds a font for any script.
  package func place(text: String, size: Double, gray: Double, in frame: Rect) {
    let layout = pango_cairo_create_layout(context)
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    let font = pango_font_description_from_string("Sans")
    defer { pango_font_description_free(font) }
    pango_font_description_set_absolute_size(font, size * Self.pangoScale)
    pango_layout_set_font_description(layout, font)
    pango_layout_set_text(layout, text, -1)
    pango_layout_set_width(layout, Int32(frame.width * Self.pangoScale))
    pango_layout_set_height(layout, Int32(frame.height * Self.pangoScale))
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER)
    cairo_set_source_rgb(context, gray, gray, gray)
    cairo_move_to(context, frame.x, frame.y)
    pango_cairo_show_layout(context, layout)
  }

  package func endPage() throws {
    cairo_show_page(context)
    try check(cairo_status(context))
  }

  /// Writes the rest of the file.
  package func finish() throws {
    try check(cairo_status(context))
    if cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE {
      try check(cairo_surface_write_to_png_stream(surface, Self.write, sink.context))
    }
    cairo_surface_finish(surface)
    try check(cairo_surface_status(surface))
    sink.close()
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
    try sink.check()
    guard status == CAIRO_STATUS_SUCCESS else {
      throw Failure(explanation: String(cString: cairo_status_to_string(status)).asSentence)
    }
  }
}
