import CCairo
import DragDrop
import Localization
import Posix
import Texts

/// A cairo surface and its context. Every call blocks, and one thread uses it at a time.
package class Drawing: @unchecked Sendable {
  /// A failure in cairo's own words. A failed write is a `SystemError` instead.
  package struct Failure: Explainable {
    package let explanation: String
  }

  static let write: cairo_write_func_t = { context, bytes, count in
    FileSink.write(bytes, count: Int(count), to: context)
      ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR
  }

  let surface: OpaquePointer?
  let context: OpaquePointer?
  private lazy var typesetter: Typesetter = Typesetter()

  init(taking surface: OpaquePointer?) {
    self.surface = surface
    context = cairo_create(surface)
  }

  deinit {
    cairo_destroy(context)
    cairo_surface_destroy(surface)
  }

  /// `color` is `0xRRGGBB`.
  package func fill(_ rect: Rect, _ color: UInt32) {
    setColor(color)
    cairo_rectangle(context, rect.x, rect.y, rect.width, rect.height)
    cairo_fill(context)
  }

  package func place(_ blocks: [TextBlock]) {
    var height: Double = 0
    for block in blocks {
      setColor(block.style.color)
      height = typesetter.draw(block, drop: block.followsPrevious ? height : 0, on: context)
    }
  }

  func paint(taking image: OpaquePointer?, in frame: Rect) {
    let (width, height) = (
      Double(cairo_image_surface_get_width(image)), Double(cairo_image_surface_get_height(image))
    )
    cairo_save(context)
    cairo_translate(context, frame.x, frame.y)
    cairo_scale(context, frame.width / width, frame.height / height)
    cairo_set_source_surface(context, image, 0, 0)
    // Without it, a scaled picture fades out towards its edges.
    if cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE {
      cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD)
      cairo_rectangle(context, 0, 0, width, height)
      cairo_clip(context)
    }
    cairo_paint(context)
    cairo_restore(context)
    cairo_surface_destroy(image)
  }

  func check(_ status: cairo_status_t, writingTo sink: FileSink? = nil) throws {
    try sink?.check()
    guard status == CAIRO_STATUS_SUCCESS else {
      throw Failure(explanation: String(cString: cairo_status_to_string(status)).asSentence)
    }
  }

  private func setColor(_ color: UInt32) {
    let bands = [16, 8, 0].map { Double(color >> $0 & 0xFF) / 255 }
    cairo_set_source_rgb(context, bands[0], bands[1], bands[2])
  }
}
