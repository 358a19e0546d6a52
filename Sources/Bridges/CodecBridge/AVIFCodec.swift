import CAvif

/// Reads AVIF with libavif. libvips' loader refuses rotated, cropped and animated files.
package enum AVIFCodec {
  /// The first frame, upright.
  package static func decode(_ file: MappedFile) throws -> Image {
    let bytes = file.bytes
    defer { withExtendedLifetime(file) {} }
    guard let decoder = avifDecoderCreate() else { throw CodecError.failed(message: nil) }
    defer { avifDecoderDestroy(decoder) }
    decoder.pointee.strictFlags = 0
    decoder.pointee.ignoreXMP = 1
    try check(
      avifDecoderSetIOMemory(decoder, bytes.bindMemory(to: UInt8.self).baseAddress, bytes.count))
    try check(avifDecoderParse(decoder))
    try check(avifDecoderNextImage(decoder))
    let frame: avifImage = decoder.pointee.image.pointee

    var rgb = avifRGBImage()
    avifRGBImageSetDefaults(&rgb, decoder.pointee.image)
    let bands: Int = frame.alphaPlane == nil ? 3 : 4
    rgb.depth = 8
    rgb.format = bands == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB
    rgb.rowBytes = rgb.width * UInt32(bands)
    let pixels = UnsafeMutablePointer<UInt8>.allocate(
      capacity: Int(rgb.rowBytes) * Int(rgb.height))
    defer { pixels.deallocate() }
    rgb.pixels = pixels
    try check(avifImageYUVToRGB(decoder.pointee.image, &rgb))

    let image = try Image(
      pixels: pixels, width: Int(rgb.width), height: Int(rgb.height), bands: bands)
    try image.setProfile(
      UnsafeRawBufferPointer(start: frame.icc.data, count: frame.icc.size),
      orPrimaries: Int(frame.colorPrimaries))
    return try transformed(image, as: frame)
  }

  /// Applies the container's crop, rotation and mirror, in that order. The EXIF orientation only
  /// repeats them, and is ignored.
  private static func transformed(_ whole: Image, as frame: avifImage) throws -> Image {
    func has(_ flag: avifTransformFlag) -> Bool { frame.transformFlags & flag.rawValue != 0 }
    var image: Image = whole
    if has(AVIF_TRANSFORM_CLAP) {
      let box: avifCleanApertureBox = frame.clap
      let columns = croppedRange(
        of: whole.width, length: Double(box.widthN) / Double(box.widthD),
        offset: Double(Int32(bitPattern: box.horizOffN)) / Double(box.horizOffD))
      let rows = croppedRange(
        of: whole.height, length: Double(box.heightN) / Double(box.heightD),
        offset: Double(Int32(bitPattern: box.vertOffN)) / Double(box.vertOffD))
      image = try image.cropped(columns: columns, rows: rows)
    }
    var turns: Int = has(AVIF_TRANSFORM_IROT) ? 4 - Int(frame.irot.angle % 4) : 0
    // The mirror's only field is read as a byte, because libavif 1.0 renamed it from `mode` to
    // `axis`. Zero means top to bottom, which is left to right after a half turn.
    if has(AVIF_TRANSFORM_IMIR), withUnsafeBytes(of: frame.imir, { $0[0] }) == 0 { turns += 2 }
    return try image.turned(
      by: Orientation(quarterTurns: turns % 4, isMirrored: has(AVIF_TRANSFORM_IMIR)))
  }

  /// One axis of a crop. `offset` runs from the picture's centre to the crop's. A crop that does not
  /// lie inside the picture, or that came from a zero denominator, is ignored.
  private static func croppedRange(of whole: Int, length: Double, offset: Double) -> Range<Int> {
    let size = length.rounded()
    let start = (offset + (Double(whole) - size) / 2).rounded()
    guard start >= 0, size >= 1, start + size <= Double(whole) else { return 0..<whole }
    return Int(start)..<Int(start + size)
  }

  private static func check(_ result: avifResult) throws {
    guard result != AVIF_RESULT_OK else { return }
    let message = String(cString: avifResultToString(result))
    switch result {
    case AVIF_RESULT_NOT_IMPLEMENTED, AVIF_RESULT_NO_CODEC_AVAILABLE, AVIF_RESULT_UNSUPPORTED_DEPTH:
      throw CodecError.unsupported(message: message)
    default:
      throw CodecError.failed(message: message)
    }
  }
}
