import CHeif

/// Reads HEIC with libheif. libvips' loader refuses files that are rotated or cropped.
package enum HEIFCodec {
  /// The primary picture, upright: libheif applies the container's rotation, which the EXIF only
  /// repeats. `checkSize` can refuse the picture before its pixels are allocated.
  package static func decode(
    _ file: MappedFile, checkSize: (_ width: Int, _ height: Int) throws -> Void
  ) throws
    -> Image
  {
    defer { withExtendedLifetime(file) {} }
    let context: OpaquePointer? = heif_context_alloc()
    defer { heif_context_free(context) }
    try check(
      heif_context_read_from_memory_without_copy(context, file.bytes.baseAddress, file.count, nil))
    var handle: OpaquePointer?
    try check(heif_context_get_primary_image_handle(context, &handle))
    defer { heif_image_handle_release(handle) }
    try checkSize(
      Int(heif_image_handle_get_width(handle)), Int(heif_image_handle_get_height(handle)))

    let bands: Int = heif_image_handle_has_alpha_channel(handle) != 0 ? 4 : 3
    var decoded: OpaquePointer?
    try check(
      heif_decode_image(
        handle, &decoded, heif_colorspace_RGB,
        bands == 4 ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB, nil))
    defer { heif_image_release(decoded) }
    var stride: Int32 = 0
    guard let plane = heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride)
    else {
      throw CodecError.failed(message: nil)
    }
    let width = Int(heif_image_get_width(decoded, heif_channel_interleaved))
    let height = Int(heif_image_get_height(decoded, heif_channel_interleaved))
    var pixels: [UInt8] = []
    pixels.reserveCapacity(width * height * bands)
    for row in 0..<height {
      pixels += UnsafeBufferPointer(start: plane + row * Int(stride), count: width * bands)
    }

    let image = try Image(pixels: pixels, width: width, height: height, bands: bands)
    var profile: [UInt8] = Array(
      repeating: 0, count: heif_image_handle_get_raw_color_profile_size(handle))
    if !profile.isEmpty { try check(heif_image_handle_get_raw_color_profile(handle, &profile)) }
    try profile.withUnsafeBytes { try image.setProfile($0, orPrimaries: primaries(of: handle)) }
    return image
  }

  private static func primaries(of handle: OpaquePointer?) -> Int? {
    var profile: UnsafeMutablePointer<heif_color_profile_nclx>?
    guard heif_image_handle_get_nclx_color_profile(handle, &profile).code == heif_error_Ok,
      let profile
    else { return nil }
    defer { heif_nclx_color_profile_free(profile) }
    return Int(profile.pointee.color_primaries.rawValue)
  }

  private static func check(_ error: heif_error) throws {
    guard error.code != heif_error_Ok else { return }
    let message = String(cString: error.message)
    switch error.code {
    case heif_error_Unsupported_filetype, heif_error_Unsupported_feature:
      throw CodecError.unsupported(message: message)
    default:
      throw CodecError.failed(message: message)
    }
  }
}
