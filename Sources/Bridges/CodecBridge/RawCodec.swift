import CRaw
import PixelGeometry

/// Reads a camera's RAW file with LibRaw. An instance serves one call of a method.
package final class RawCodec {
  package enum Preview {
    case jpeg([UInt8])
    case pixels(Image)
  }

  /// LibRaw's number for patterned pixel grouping, which is faster than its default.
  private static let fastInterpolation: Int32 = 2

  private let file: MappedFile
  private let raw: UnsafeMutablePointer<libraw_data_t>

  /// Reads the header.
  package init(_ file: MappedFile) throws {
    guard let raw = libraw_init(0) else { throw CodecError.outOfMemory }
    self.file = file
    self.raw = raw
    try Self.check(
      libraw_open_buffer(raw, UnsafeMutableRawPointer(mutating: file.bytes.baseAddress), file.count)
    )
  }

  deinit {
    libraw_close(raw)
  }

  package var isDNG: Bool { raw.pointee.idata.dng_version != 0 }

  /// The camera's maker, such as `Nikon`.
  package var make: String {
    withUnsafeBytes(of: raw.pointee.idata.make) {
      String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
    }
  }

  /// What makes the preview upright.
  package var orientation: Orientation {
    Orientation(exif: [1: 2, 2: 4, 3: 3, 4: 5, 5: 8, 6: 6, 7: 7][raw.pointee.sizes.flip] ?? 1)
  }

  /// The size of the developed picture, upright.
  package func size() throws -> PixelSize {
    try Self.check(libraw_adjust_sizes_info_only(raw))
    return PixelSize(width: raw.pointee.sizes.iwidth, height: raw.pointee.sizes.iheight)
  }

  /// The largest picture that the camera made itself. Nil if there is none that LibRaw reads.
  package func preview() throws -> Preview? {
    guard libraw_unpack_thumb(raw) == 0, let made = libraw_dcraw_make_mem_thumb(raw, nil) else {
      return nil
    }
    defer { libraw_dcraw_clear_mem(made) }
    switch made.pointee.type {
    case LIBRAW_IMAGE_JPEG: return .jpeg(Array(Self.content(of: made)))
    case LIBRAW_IMAGE_BITMAP: return try Self.image(of: made).map(Preview.pixels)
    default: return nil
    }
  }

  /// Upright sRGB, with the camera's white balance. Half the size takes a fraction of the time.
  package func develop(atHalfSize: Bool) throws -> Image {
    raw.pointee.params.use_camera_wb = 1
    raw.pointee.params.half_size = atHalfSize ? 1 : 0
    raw.pointee.params.user_qual = Self.fastInterpolation
    try Self.check(libraw_unpack(raw))
    try Self.check(libraw_dcraw_process(raw))
    guard let made = libraw_dcraw_make_mem_image(raw, nil) else { throw CodecError.outOfMemory }
    defer { libraw_dcraw_clear_mem(made) }
    guard let image = try Self.image(of: made) else { throw CodecError.failed(message: nil) }
    return image
  }

  private static func content(of made: UnsafeMutablePointer<libraw_processed_image_t>)
    -> UnsafeRawBufferPointer
  {
    let start: UnsafeMutablePointer<UInt8>? = made.pointer(to: \.data)
    return UnsafeRawBufferPointer(start: start, count: Int(made.pointee.data_size))
  }

  /// Nil if the pixels do not fill their size.
  private static func image(of made: UnsafeMutablePointer<libraw_processed_image_t>) throws
    -> Image?
  {
    let size = PixelSize(width: made.pointee.width, height: made.pointee.height)
    let (bands, pixels) = (Int(made.pointee.colors), content(of: made))
    guard !pixels.isEmpty, pixels.count == size.width * size.height * bands else { return nil }
    return try Image(size: size, bands: bands) { $0.copyMemory(from: pixels) }
  }

  private static func check(_ code: Int32) throws {
    guard code != 0 else { return }
    let message = String(cString: libraw_strerror(code))
    switch LibRaw_errors(code) {
    case LIBRAW_UNSUFFICIENT_MEMORY: throw CodecError.outOfMemory
    case LIBRAW_FILE_UNSUPPORTED, LIBRAW_NOT_IMPLEMENTED, LIBRAW_TOO_BIG:
      throw CodecError.unsupported(message: message)
    default: throw CodecError.failed(message: message)
    }
  }
}
