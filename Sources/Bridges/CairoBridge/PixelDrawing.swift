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
