import CGtkShim
import GLibBridge
import Posix

/// Pixels that are ready to be drawn. A texture never changes, so any thread may make one.
package final class Texture: Equatable, @unchecked Sendable {
  let pointer: OpaquePointer
  /// The straight RGBA that it was made of, which it shares with GTK. Nil for a thumbnail.
  private let rgba: OpaquePointer?

  /// Blocks. It decodes outside the sandbox, so give it only a JPEG or PNG that Salon's own decoder
  /// wrote. A larger picture is scaled down here, once and with a good filter, not in every frame.
  /// A smaller one is enlarged here if it is to have square pixels.
  package init(encoded bytes: [UInt8], width: Int, height: Int, hasSquarePixels: Bool = false)
    throws
  {
    rgba = nil
    let data: OpaquePointer? = g_bytes_new(bytes, gsize(bytes.count))
    defer { g_bytes_unref(data) }
    let whole: OpaquePointer = try GLibError.require { gdk_texture_new_from_bytes(data, $0) }
    guard gdk_texture_get_width(whole) > width || hasSquarePixels else {
      pointer = whole
      return
    }
    defer { g_object_unref(UnsafeMutableRawPointer(whole)) }
    let isJPEG = bytes.first == 0xFF
    pointer = Self.scale(whole, width: Int32(width), height: Int32(height), isOpaque: isJPEG)
  }

  private static func scale(_ whole: OpaquePointer, width: Int32, height: Int32, isOpaque: Bool)
    -> OpaquePointer
  {
    let fullWidth = gdk_texture_get_width(whole)
    let fullHeight = gdk_texture_get_height(whole)
    let source: OpaquePointer? = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, fullWidth, fullHeight)
    let target: OpaquePointer? = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height)
    let context: OpaquePointer? = cairo_create(target)
    defer {
      cairo_destroy(context)
      for surface in [source, target] { cairo_surface_destroy(surface) }
    }
    gdk_texture_download(
      whole, cairo_image_surface_get_data(source), gsize(cairo_image_surface_get_stride(source)))
    cairo_surface_mark_dirty(source)
    cairo_scale(context, Double(width) / Double(fullWidth), Double(height) / Double(fullHeight))
    cairo_set_source_surface(context, source, 0, 0)
    cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD)
    if fullWidth < width {
      cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_NEAREST)
    }
    cairo_set_operator(context, CAIRO_OPERATOR_SOURCE)
    cairo_paint(context)
    cairo_surface_flush(target)

    // The pixels are repacked in place as RGB or RGBA. GTK 4.8 draws those directly, but converts
    // cairo's own format through floating point.
    let count = Int(width) * Int(height)
    let bands = isOpaque ? 3 : 4
    let pixels: UnsafeMutablePointer<UInt8> = cairo_image_surface_get_data(target)
    for index in 0..<count {
      let pixel: UInt32 = UnsafeRawPointer(pixels).load(fromByteOffset: 4 * index, as: UInt32.self)
      pixels[bands * index] = UInt8(truncatingIfNeeded: pixel >> 16)
      pixels[bands * index + 1] = UInt8(truncatingIfNeeded: pixel >> 8)
      pixels[bands * index + 2] = UInt8(truncatingIfNeeded: pixel)
      if !isOpaque { pixels[4 * index + 3] = UInt8(pixel >> 24) }
    }
    let data: OpaquePointer? = g_bytes_new(pixels, gsize(bands * count))
    defer { g_bytes_unref(data) }
    return gdk_memory_texture_new(
      width, height, isOpaque ? GDK_MEMORY_R8G8B8 : GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, data,
      gsize(bands) * gsize(width))
  }

  /// Rows of RGBA with straight alpha.
  package init(rgba: ArraySlice<UInt8>, width: Int, height: Int) {
    precondition(rgba.count == 4 * width * height, "the pixels do not match their size")
    let data: OpaquePointer? = rgba.withUnsafeBytes { g_bytes_new($0.baseAddress, gsize($0.count)) }
    self.rgba = data
    pointer = gdk_memory_texture_new(
      Int32(width), Int32(height), GDK_MEMORY_R8G8B8A8, data, gsize(4 * width))
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(pointer))
    g_bytes_unref(rgba)
    Heap.noteRelease()
  }

  package static func == (left: Texture, right: Texture) -> Bool { left === right }

  package var width: Int { Int(gdk_texture_get_width(pointer)) }
  package var height: Int { Int(gdk_texture_get_height(pointer)) }
  package var byteCount: Int { 4 * width * height }

  /// A pixel's colour as `0xRRGGBB`, whatever its alpha. Nil for a thumbnail, and beyond the edges.
  package func color(x: Int, y: Int) -> UInt32? {
    guard (0..<width).contains(x), (0..<height).contains(y), let rgba,
      let pixels = g_bytes_get_data(rgba, nil)?.assumingMemoryBound(to: UInt8.self)
    else { return nil }
    return (0..<3).reduce(0) { $0 << 8 | UInt32(pixels[4 * (y * width + x) + $1]) }
  }

  /// A new cairo surface with a part of the pixels. Nil for a thumbnail.
  func surface(columns: Range<Int>, rows: Range<Int>) -> OpaquePointer? {
    guard let rgba, let source = g_bytes_get_data(rgba, nil)?.assumingMemoryBound(to: UInt8.self)
    else { return nil }
    let surface: OpaquePointer? = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, Int32(columns.count), Int32(rows.count))
    guard let target = UnsafeMutableRawPointer(cairo_image_surface_get_data(surface)) else {
      return surface
    }
    let (width, stride) = (width, Int(cairo_image_surface_get_stride(surface)))
    for (y, row) in rows.enumerated() {
      for (x, column) in columns.enumerated() {
        let pixel = source + 4 * (row * width + column)
        let alpha = UInt32(pixel[3])
        var premultiplied = alpha
        for band in 0..<3 { premultiplied = premultiplied << 8 | UInt32(pixel[band]) * alpha / 255 }
        target.storeBytes(of: premultiplied, toByteOffset: y * stride + 4 * x, as: UInt32.self)
      }
    }
    cairo_surface_mark_dirty(surface)
    return surface
  }
}
