import CGtkShim
import SystemSupport

/// Pixels that are ready to be drawn. A texture never changes, so any thread may make one.
package final class Texture: Equatable, @unchecked Sendable {
  let pointer: OpaquePointer

  /// Blocks. Give it only a JPEG or PNG that Salon's own decoder wrote.
  package init(encoded bytes: [UInt8]) throws {
    let data: OpaquePointer? = g_bytes_new(bytes, gsize(bytes.count))
    defer { g_bytes_unref(data) }
    pointer = try GLibError.require { gdk_texture_new_from_bytes(data, $0) }
  }

  /// Rows of RGBA with straight alpha.
  package init(rgba: ArraySlice<UInt8>, width: Int, height: Int) {
    precondition(rgba.count == 4 * width * height, "the pixels do not match their size")
    let data: OpaquePointer? = rgba.withUnsafeBytes { g_bytes_new($0.baseAddress, gsize($0.count)) }
    defer { g_bytes_unref(data) }
    pointer = gdk_memory_texture_new(
      Int32(width), Int32(height), GDK_MEMORY_R8G8B8A8, data, gsize(4 * width))
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(pointer))
  }

  package static func == (left: Texture, right: Texture) -> Bool { left === right }

  package var width: Int { Int(gdk_texture_get_width(pointer)) }
  package var height: Int { Int(gdk_texture_get_height(pointer)) }
  package var byteCount: Int { 4 * width * height }
}
