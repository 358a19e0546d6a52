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

  /// Lays pixels with straight alpha over a backdrop of `0xRRGGBB`, or for nil over what is there.
  package func place(rgba: [UInt8], width: Int, height: Int, on backdrop: UInt32?, in frame: Rect) {
    let format = backdrop == nil ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24
    let image = cairo_image_surface_create(format, Int32(width), Int32(height))
    // Without memory there is no data, and painting the image puts the context in an error state.
    if let data = UnsafeMutableRawPointer(cairo_image_surface_get_data(image)) {
      let pixels = data.assumingMemoryBound(to: UInt32.self)
      for pixel in 0..<width * height {
        let alpha = UInt32(rgba[4 * pixel + 3])
        var color = alpha
        for band in 0..<3 {
          let behind = (backdrop ?? 0) >> UInt32(16 - 8 * band) & 0xFF
          color =
            color << 8 | (UInt32(rgba[4 * pixel + band]) * alpha + behind * (255 - alpha)) / 255
        }
        pixels[pixel] = color
      }
      cairo_surface_mark_dirty(image)
    }
    paint(taking: image, in: frame)
  }

  /// Turns what `body` draws in a frame about its centre, clockwise, and fades it.
  package func turned(by degrees: Double, in frame: Rect, opacity: Double, _ body: () -> Void) {
    cairo_save(context)
    defer { cairo_restore(context) }
    cairo_translate(context, frame.center.x, frame.center.y)
    cairo_rotate(context, degrees * .pi / 180)
    cairo_translate(context, -frame.center.x, -frame.center.y)
    guard opacity < 1 else { return body() }
    // The clip keeps the group as small as the frame.
    cairo_rectangle(context, frame.x - 1, frame.y - 1, frame.width + 2, frame.height + 2)
    cairo_clip(context)
    cairo_push_group(context)
    body()
    cairo_pop_group_to_source(context)
    cairo_paint_with_alpha(context, opacity)
  }

  /// Takes the colour out of what has been drawn in a rectangle.
  package func desaturate(_ rect: Rect) {
    cairo_set_operator(context, CAIRO_OPERATOR_HSL_SATURATION)
    fill(rect, 0x808080)
    cairo_set_operator(context, CAIRO_OPERATOR_OVER)
  }

  /// The width that a text takes on one line.
  package func width(of text: String, in style: TextBlock.Style) -> Double {
    typesetter.width(of: TextBlock(text, style, x: 0, baseline: 0, width: 1_000_000))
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
