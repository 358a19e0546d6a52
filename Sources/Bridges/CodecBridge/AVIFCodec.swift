import CAvif
import PixelGeometry

/// Reads AVIF with libavif. libvips' loader refuses rotated, cropped and animated files.
package final class AVIFCodec {
  private let file: MappedFile
  private let decoder: UnsafeMutablePointer<avifDecoder>

  /// Reads the header.
  package init(_ file: MappedFile) throws {
    guard let decoder = avifDecoderCreate() else { throw CodecError.outOfMemory }
    self.file = file
    self.decoder = decoder
    decoder.pointee.strictFlags = 0
    decoder.pointee.imageDimensionLimit = 0
    let start = file.bytes.bindMemory(to: UInt8.self).baseAddress
    try Self.check(avifDecoderSetIOMemory(decoder, start, file.count))
    try Self.check(avifDecoderParse(decoder))
  }

  deinit {
    avifDecoderDestroy(decoder)
  }

  /// After the crop, and before `orientation`.
  package var size: PixelSize { PixelSize(width: crop.columns.count, height: crop.rows.count) }

  /// The container's rotation and mirror. The EXIF orientation only repeats them, and is ignored.
  package var orientation: Orientation {
    var turns: Int = has(AVIF_TRANSFORM_IROT) ? 4 - Int(header.irot.angle % 4) : 0
    // The mirror's only field is read as a byte, because libavif 1.0 renamed it from `mode` to
    // `axis`. Zero means top to bottom, which is left to right after a half turn.
    if has(AVIF_TRANSFORM_IMIR), withUnsafeBytes(of: header.imir, { $0[0] }) == 0 { turns += 2 }
    return Orientation(quarterTurns: turns % 4, isMirrored: has(AVIF_TRANSFORM_IMIR))
  }

  /// A profile overrules the tags, unless they say HDR.
  package var tags: ColorTags? {
    let tags = ColorTags(
      primariesCode: header.colorPrimaries, transferCode: header.transferCharacteristics)
    return header.icc.size == 0 || tags?.isHDR == true ? tags : nil
  }

  /// How long each frame shows, in milliseconds.
  package var delays: [Int] {
    (0..<UInt32(clamping: decoder.pointee.imageCount)).map { index in
      var timing = avifImageTiming()
      avifDecoderNthImageTiming(decoder, index, &timing)
      return Int(min(timing.duration, 1e6) * 1000)
    }
  }

  package var metadata: [MetadataBlock] {
    [.exif(Self.copy(header.exif)), .xmp(MappedFile(copying: Self.copy(header.xmp)))]
  }

  /// Decodes a frame, and crops it. That is quickest in the frames' order.
  package func frame(_ index: Int) throws -> Image {
    try Self.check(avifDecoderNthImage(decoder, UInt32(index)))
    var rgb = avifRGBImage()
    avifRGBImageSetDefaults(&rgb, decoder.pointee.image)
    let bands: Int = header.alphaPlane == nil ? 3 : 4
    let depth: Image.Depth = tags == nil || header.depth == 8 ? .eight : .sixteen
    rgb.depth = UInt32(8 * depth.rawValue)
    rgb.format = bands == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB
    rgb.rowBytes = rgb.width * UInt32(bands * depth.rawValue)
    let whole = PixelSize(width: rgb.width, height: rgb.height)
    let image = try Image(size: whole, bands: bands, depth: depth) { rows in
      rgb.pixels = rows.bindMemory(to: UInt8.self).baseAddress
      try Self.check(avifImageYUVToRGB(decoder.pointee.image, &rgb))
    }
    return try image.with(profile: Self.copy(header.icc)).cropped(
      columns: crop.columns, rows: crop.rows)
  }

  private var header: avifImage { decoder.pointee.image.pointee }

  private func has(_ flag: avifTransformFlag) -> Bool { header.transformFlags & flag.rawValue != 0 }

  private var crop: (columns: Range<Int>, rows: Range<Int>) {
    let (width, height) = (Int(header.width), Int(header.height))
    guard has(AVIF_TRANSFORM_CLAP) else { return (0..<width, 0..<height) }
    let box: avifCleanApertureBox = header.clap
    let columns = Self.croppedRange(
      of: width, length: Double(box.widthN) / Double(box.widthD),
      offset: Double(Int32(bitPattern: box.horizOffN)) / Double(box.horizOffD))
    let rows = Self.croppedRange(
      of: height, length: Double(box.heightN) / Double(box.heightD),
      offset: Double(Int32(bitPattern: box.vertOffN)) / Double(box.vertOffD))
    return (columns, rows)
  }

  /// One axis of a crop. `offset` runs from the picture's centre to the crop's. A crop that does not
  /// lie inside the picture, or that came from a zero denominator, is ignored.
  private static func croppedRange(of whole: Int, length: Double, offset: Double) -> Range<Int> {
    let size = length.rounded()
    let start = (offset + (Double(whole) - size) / 2).rounded()
    guard start >= 0, size >= 1, start + size <= Double(whole) else { return 0..<whole }
    return Int(start)..<Int(start + size)
  }

  private static func copy(_ data: avifRWData) -> [UInt8] {
    Array(UnsafeBufferPointer(start: data.data, count: data.size))
  }

  private static func check(_ result: avifResult) throws {
    guard result != AVIF_RESULT_OK else { return }
    let message = String(cString: avifResultToString(result))
    switch result {
    case AVIF_RESULT_OUT_OF_MEMORY: throw CodecError.outOfMemory
    case AVIF_RESULT_NOT_IMPLEMENTED, AVIF_RESULT_NO_CODEC_AVAILABLE, AVIF_RESULT_UNSUPPORTED_DEPTH,
      AVIF_RESULT_REFORMAT_FAILED:
      throw CodecError.unsupported(message: message)
    default:
      throw CodecError.failed(message: message)
    }
  }
}
