import CDecoderShim
import Glibc

/// Reads JPEG with libjpeg. libvips either accepts lost pixels or refuses harmless stray bytes.
enum JPEGCodec {
  /// `shrink` is how much smaller the picture will be shown. The result is as stored, not upright.
  static func decode(_ bytes: UnsafeRawBufferPointer, shrink: Double) throws -> Image {
    // A little larger than is needed, since DCT scaling is a coarse filter.
    let factor: Int32 = [8, 4, 2].first { Double($0) * 1.25 <= shrink } ?? 1
    var jpeg: SalonJpeg = SalonJpeg()
    guard salon_jpeg_decode(bytes.baseAddress, bytes.count, factor, &jpeg) else {
      throw CodecError(
        withUnsafeBytes(of: jpeg.failure) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
      )
    }
    defer { free(jpeg.pixels) }
    return try Image(
      pixels: jpeg.pixels, width: Int(jpeg.width), height: Int(jpeg.height), bands: Int(jpeg.bands),
      space: jpeg.bands == 1 ? "b-w" : jpeg.bands == 4 ? "cmyk" : "srgb")
  }
}
