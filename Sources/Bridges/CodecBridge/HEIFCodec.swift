import CHeif
import PixelGeometry

/// Reads a HEIF file's primary picture with libheif. libvips' loader refuses files that are rotated
/// or cropped.
package final class HEIFCodec {
  /// Whether libheif is 1.18.1 or later, and so reads the shared references that iOS 18 writes.
  package static var readsSharedReferences: Bool { heif_get_version_number() >= 0x0112_0100 }

  /// libheif loads its plugins when it starts. One that fails shows as a missing codec.
  private static let start: Void = { _ = heif_init(nil) }()

  private let file: MappedFile
  private let isAV1: Bool
  private let context: OpaquePointer?
  private var handle: OpaquePointer?

  /// Reads the header. The pixels are in HEVC, unless the file `isAV1`.
  package init(_ file: MappedFile, isAV1: Bool) throws {
    Self.start
    self.file = file
    self.isAV1 = isAV1
    context = heif_context_alloc()
    salon_heif_lift_limits(context)
    try check(
      heif_context_read_from_memory_without_copy(context, file.bytes.baseAddress, file.count, nil))
    try check(heif_context_get_primary_image_handle(context, &handle))
  }

  deinit {
    if handle != nil { heif_image_handle_release(handle) }
    heif_context_free(context)
  }

  /// Upright: libheif applies the container's rotation, which the EXIF only repeats.
  package var size: PixelSize {
    PixelSize(
      width: heif_image_handle_get_width(handle), height: heif_image_handle_get_height(handle))
  }

  /// A profile overrules the tags, unless they say HDR.
  package var tags: ColorTags? {
    var profile: UnsafeMutablePointer<heif_color_profile_nclx>?
    guard heif_image_handle_get_nclx_color_profile(handle, &profile).code == heif_error_Ok,
      let profile
    else { return nil }
    defer { heif_nclx_color_profile_free(profile) }
    let tags = ColorTags(
      primariesCode: profile.pointee.color_primaries.rawValue,
      transferCode: profile.pointee.transfer_characteristics.rawValue)
    return heif_image_handle_get_raw_color_profile_size(handle) == 0 || tags?.isHDR == true
      ? tags : nil
  }

  package func metadata() throws -> [MetadataBlock] {
    try blocks(ofType: "Exif").map(MetadataBlock.exif)
      + blocks(ofType: "mime").map { .xmp(MappedFile(copying: $0)) }
  }

  package func decode() throws -> Image { try decode(handle) }

  /// Nil if the picture has none.
  package func decodeThumbnail() throws -> Image? {
    var id: heif_item_id = 0
    guard heif_image_handle_get_list_of_thumbnail_IDs(handle, &id, 1) == 1 else { return nil }
    var thumbnail: OpaquePointer?
    try check(heif_image_handle_get_thumbnail(handle, id, &thumbnail))
    defer { heif_image_handle_release(thumbnail) }
    return try decode(thumbnail)
  }

  private func decode(_ handle: OpaquePointer?) throws -> Image {
    let bands: Int = heif_image_handle_has_alpha_channel(handle) != 0 ? 4 : 3
    let bits = Int(heif_image_handle_get_luma_bits_per_pixel(handle))
    let depth: Image.Depth = tags != nil && bits > 8 ? .sixteen : .eight
    let layouts: [heif_chroma] =
      depth == .eight
      ? [heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA]
      : [heif_chroma_interleaved_RRGGBB_LE, heif_chroma_interleaved_RRGGBBAA_LE]
    var decoded: OpaquePointer?
    try check(heif_decode_image(handle, &decoded, heif_colorspace_RGB, layouts[bands - 3], nil))
    defer { heif_image_release(decoded) }
    try checkWarnings(of: decoded)

    var stride: Int32 = 0
    guard let plane = heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride)
    else { throw CodecError.failed(message: nil) }
    let size = PixelSize(
      width: heif_image_get_width(decoded, heif_channel_interleaved),
      height: heif_image_get_height(decoded, heif_channel_interleaved))
    let image = try Image(rows: plane, stride: Int(stride), size: size, bands: bands, depth: depth)
    var profile: [UInt8] = Array(
      repeating: 0, count: heif_image_handle_get_raw_color_profile_size(handle))
    if !profile.isEmpty { try check(heif_image_handle_get_raw_color_profile(handle, &profile)) }
    return try image.widened(fromBits: depth == .eight ? 8 : bits).with(profile: profile)
  }

  private func blocks(ofType type: String) throws -> [[UInt8]] {
    var ids: [heif_item_id] = Array(repeating: 0, count: 8)
    let count = heif_image_handle_get_list_of_metadata_block_IDs(handle, type, &ids, 8)
    return try ids.prefix(Int(count)).map { id in
      var bytes: [UInt8] = Array(
        repeating: 0, count: heif_image_handle_get_metadata_size(handle, id))
      try check(heif_image_handle_get_metadata(handle, id, &bytes))
      return bytes
    }
  }

  /// From 1.21 on, libheif leaves a tile that it cannot decode green, and only warns. Its warnings
  /// of odd colour tags lose no pixels.
  private func checkWarnings(of image: OpaquePointer?) throws {
    let harmless = [
      heif_suberror_Unknown_NCLX_color_primaries,
      heif_suberror_Unknown_NCLX_transfer_characteristics,
      heif_suberror_Unknown_NCLX_matrix_coefficients,
    ]
    var warnings: [heif_error] = Array(repeating: heif_error(), count: 64)
    let count = heif_image_get_decoding_warnings(image, 0, &warnings, 64)
    for warning in warnings.prefix(Int(count)) where !harmless.contains(warning.subcode) {
      try check(warning)
    }
  }

  private func check(_ error: heif_error) throws {
    guard error.code != heif_error_Ok else { return }
    let message = String(cString: error.message)
    let lacksCodec =
      error.code == heif_error_Plugin_loading_error
      || error.subcode == heif_suberror_Unsupported_codec
    if lacksCodec,
      heif_have_decoder_for_format(isAV1 ? heif_compression_AV1 : heif_compression_HEVC) == 0
    {
      throw CodecError.missingPackage(isAV1 ? "libheif-plugin-dav1d" : "libheif-plugin-libde265")
    }
    let lacksFeature =
      [heif_error_Unsupported_filetype, heif_error_Unsupported_feature].contains(error.code)
      || error.subcode == heif_suberror_Security_limit_exceeded
    if lacksCodec || lacksFeature { throw CodecError.unsupported(message: message) }
    throw error.code == heif_error_Memory_allocation_error
      ? CodecError.outOfMemory : CodecError.failed(message: message)
  }
}
