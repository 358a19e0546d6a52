import CDecoderShim
import Glibc

/// Reads JPEG with libjpeg. libvips either accepts lost pixels or refuses harmless stray bytes.
enum JPEGCodec {
  /// For three bands of sRGB. libvips' own writer costs more to set up than a thumbnail does to encode.
  static func encode(_ image: Image) throws -> [UInt8] {
    var length: UInt = 0
    let bytes: UnsafeMutablePointer<UInt8>? = try image.withPixels {
      salon_jpeg_encode($0.baseAddress, Int32(image.width), Int32(image.height), 90, &length)
    }
    guard let bytes else { throw CodecError("it cannot be encoded") }
    defer { free(bytes) }
    return Array(UnsafeBufferPointer(start: bytes, count: Int(length)))
  }

  /// At so many eighths of its size. The result is as stored, not upright.
  static func decode(_ bytes: UnsafeRawBufferPointer, eighths: Int) throws -> Image {
    var jpeg = SalonJpeg()
    guard salon_jpeg_decode(bytes.baseAddress, bytes.count, Int32(eighths), &jpeg) else {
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
