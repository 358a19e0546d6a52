import CAvif

/// Reads AVIF with libavif. The route through libvips refuses turned, cropped and animated files.
enum AVIFCodec {
  /// The first frame, upright.
  static func decode(_ bytes: UnsafeRawBufferPointer) throws -> Image {
    guard let decoder = avifDecoderCreate() else { throw CodecError("there is not enough memory") }
    defer { avifDecoderDestroy(decoder) }
    decoder.pointee.strictFlags = 0
    decoder.pointee.ignoreXMP = 1
    try check(
      avifDecoderSetIOMemory(decoder, bytes.bindMemory(to: UInt8.self).baseAddress, bytes.count))
    try check(avifDecoderParse(decoder))
    try check(avifDecoderNextImage(decoder))
    let frame: avifImage = decoder.pointee.image.pointee

    var rgb: avifRGBImage = avifRGBImage()
    avifRGBImageSetDefaults(&rgb, decoder.pointee.image)
    let bands: Int = frame.alphaPlane == nil ? 3 : 4
    rgb.depth = 8
    rgb.format = bands == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB
    rgb.rowBytes = rgb.width * UInt32(bands)
    let pixels: UnsafeMutablePointer<UInt8> = .allocate(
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

  /// The container's crop, turn and mirror, in that order. A turn in the EXIF only repeats them.
  private static func transformed(_ whole: Image, as frame: avifImage) throws -> Image {
    func has(_ flag: avifTransformFlag) -> Bool { frame.transformFlags & flag.rawValue != 0 }
    var image: Image = whole
    if has(AVIF_TRANSFORM_CLAP) {
      let box: avifCleanApertureBox = frame.clap
      let across: Range<Int> = span(
        of: whole.width, length: (box.widthN, box.widthD), offset: (box.horizOffN, box.horizOffD))
      let down: Range<Int> = span(
        of: whole.height, length: (box.heightN, box.heightD), offset: (box.vertOffN, box.vertOffD))
      image = try image.cropped(across: across, down: down)
    }
    var turns: Int = has(AVIF_TRANSFORM_IROT) ? 4 - Int(frame.irot.angle % 4) : 0
    // The field is `mode` before libavif 1.0, and `axis` since. Zero exchanges top and bottom.
    if has(AVIF_TRANSFORM_IMIR), withUnsafeBytes(of: frame.imir, { $0[0] }) == 0 { turns += 2 }
    return try image.turned(
      by: Orientation(quarterTurns: turns % 4, isMirrored: has(AVIF_TRANSFORM_IMIR)))
  }

  /// The offset is between the centres. A crop that makes no sense is ignored.
  private static func span(of whole: Int, length: (UInt32, UInt32), offset: (UInt32, UInt32))
    -> Range<Int>
  {
    guard length.1 != 0, offset.1 != 0 else { return 0..<whole }
    let size: Double = (Double(length.0) / Double(length.1)).rounded()
    let start: Double =
      (Double(Int32(bitPattern: offset.0)) / Double(offset.1) + (Double(whole) - size) / 2)
      .rounded()
    return start >= 0 && size >= 1 && start + size <= Double(whole)
      ? Int(start)..<Int(start + size) : 0..<whole
  }

  private static func check(_ result: avifResult) throws {
    guard result != AVIF_RESULT_OK else { return }
    let isMissing: Bool = [
      AVIF_RESULT_NOT_IMPLEMENTED, AVIF_RESULT_NO_CODEC_AVAILABLE, AVIF_RESULT_UNSUPPORTED_DEPTH,
    ].contains(result)
    throw CodecError(String(cString: avifResultToString(result)), isUnsupported: isMissing)
  }
}
