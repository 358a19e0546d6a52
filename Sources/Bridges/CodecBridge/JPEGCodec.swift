import CDecoderShim
import Glibc
import JPEGSkimming
import PixelGeometry

/// Reads and writes JPEG with libjpeg. libvips' reader either accepts lost pixels or refuses harmless
/// stray bytes, and its writer takes longer to set up than a thumbnail does to encode.
package enum JPEGCodec {
  /// `image` must have three 8-bit bands of sRGB.
  package static func encode(_ image: Image, quality: Int) throws -> [UInt8] {
    var length: UInt = 0
    let bytes = try image.withPixels {
      salon_jpeg_encode(
        $0.baseAddress, Int32(image.width), Int32(image.height), Int32(quality), &length)
    }
    guard let bytes else { throw CodecError.failed(message: nil) }
    defer { free(bytes) }
    return Array(UnsafeBufferPointer(start: bytes, count: Int(length)))
  }

  /// Decodes at 1 to 8 eighths of the full size. The result is as stored, not upright, and so is `area`,
  /// which must lie within the scaled picture.
  package static func decode(_ file: MappedFile, eighths: Int, area: PixelArea? = nil) throws
    -> Image
  {
    var jpeg = SalonJpeg()
    if let area {
      (jpeg.left, jpeg.top) = (Int32(area.x), Int32(area.y))
      (jpeg.width, jpeg.height) = (Int32(area.width), Int32(area.height))
    }
    guard salon_jpeg_decode(file.bytes.baseAddress, file.count, Int32(eighths), &jpeg) else {
      let message = withUnsafeBytes(of: jpeg.failure) {
        String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
      }
      if message.hasPrefix("Insufficient memory") { throw CodecError.outOfMemory }
      throw jpeg.is_unsupported
        ? CodecError.unsupported(message: message) : CodecError.failed(message: message)
    }
    defer { free(jpeg.pixels) }
    return try Image(
      size: PixelSize(width: jpeg.width, height: jpeg.height), bands: Int(jpeg.bands),
      interpretation: jpeg.bands == 4 ? "cmyk" : nil
    ) { $0.copyMemory(from: UnsafeRawBufferPointer(start: jpeg.pixels, count: $0.count)) }
  }

  /// Gives what `decode` does at one eighth, in far less time. Nil if the file is unusual or damaged.
  package static func skim(_ file: MappedFile) throws -> Image? {
    var scan = SalonJpegScan()
    guard salon_jpeg_read_scan(file.bytes.baseAddress, file.count, &scan) else { return nil }
    var skimmer = Skimmer(
      Scan(
        width: Int(scan.width), height: Int(scan.height),
        sampling: (Int(scan.across), Int(scan.down)),
        restartInterval: Int(scan.restart_interval),
        components: [scan.y, scan.cb, scan.cr].map(component)))
    let data = UnsafeRawBufferPointer(rebasing: file.bytes[scan.offset...])
    return try skimmer.pixels(in: data.bytes).map {
      try Image(pixels: $0, size: PixelSize(width: skimmer.width, height: skimmer.height), bands: 3)
    }
  }

  private static func component(_ given: SalonJpegComponent) -> Scan.Component {
    func code(_ table: UnsafeRawBufferPointer) -> Scan.Code {
      Scan.Code(counts: Array(table.prefix(16)), symbols: Array(table.dropFirst(16)))
    }
    return Scan.Component(
      steps: withUnsafeBytes(of: given.steps) { Array($0.bindMemory(to: UInt16.self)) },
      dc: withUnsafeBytes(of: given.dc, code), ac: withUnsafeBytes(of: given.ac, code))
  }

}
