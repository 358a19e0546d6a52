import CCairo
import DragDrop
import Posix

/// An opaque drawing in memory.
package final class PixelDrawing: Drawing, @unchecked Sendable {
  package let width: Int
  package let height: Int

  /// `scale` is the number of pixels in one of the units that `bounds` and all drawing are measured in.
  package init(_ bounds: Rect, scale: Double = 1) {
    width = max(Int((bounds.width * scale).rounded()), 1)
    height = max(Int((bounds.height * scale).rounded()), 1)
    super.init(taking: cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(width), Int32(height)))
    cairo_scale(context, Double(width) / bounds.width, Double(height) / bounds.height)
  }

  package func writePNG(to path: FilePath) throws {
    try check(cairo_status(context))
    let sink = try FileSink(creating: path)
    try check(cairo_surface_write_to_png_stream(surface, Self.write, sink.context), writingTo: sink)
  }

  /// The rows, as RGBA.
  package func pixels() throws -> [UInt8] {
    try check(cairo_status(context))
    cairo_surface_flush(surface)
    let data = UnsafeRawBufferPointer(
      start: cairo_image_surface_get_data(surface), count: 4 * width * height)
    let reordered = data.bindMemory(to: UInt32.self).map { ($0 << 8 | 0xFF).bigEndian }
    return reordered.withUnsafeBytes(Array.init)
  }
}
