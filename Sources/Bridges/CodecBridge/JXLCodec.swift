import CJxl
import PixelGeometry

/// Reads JPEG XL with libjxl. libvips 8.14's loader refuses many sound files, misreads floats, and
/// gives only an animation's first frame.
package struct JXLCodec {
  /// The most that is read of an EXIF or an XMP box.
  private static let boxLimit: Int = 4 << 20

  /// Nil if the colours are sRGB, or have a profile.
  package private(set) var tags: ColorTags?
  /// How long each frame shows, in milliseconds.
  package private(set) var delays: [Int] = []

  private let file: MappedFile
  private var info: JxlBasicInfo = JxlBasicInfo()
  private var profile: [UInt8] = []
  /// The index of the extra channel that holds the black of CMYK.
  private var blackChannel: Int?

  /// Reads the header of the file and of each frame. `checkSize` can refuse the picture before
  /// anything is allocated for it.
  package init(_ file: MappedFile, checkSize: (PixelSize) throws -> Void) throws {
    self.file = file
    try Self.read(file, events: [JXL_DEC_BASIC_INFO, JXL_DEC_COLOR_ENCODING, JXL_DEC_FRAME]) {
      decoder, event in
      switch event {
      case JXL_DEC_BASIC_INFO: try readInfo(decoder)
      case JXL_DEC_COLOR_ENCODING: try readColors(decoder)
      default: try readDelay(decoder)
      }
      try checkSize(size)
      return true
    }
  }

  /// Upright.
  package var size: PixelSize { PixelSize(width: info.xsize, height: info.ysize) }

  /// Gives `body` the upright frames in turn, for as long as it returns true.
  package func forEachFrame(_ body: (Image) throws -> Bool) throws {
    let type: JxlDataType =
      switch depth {
      case .eight: JXL_TYPE_UINT8
      case .sixteen: JXL_TYPE_UINT16
      case .float: JXL_TYPE_FLOAT
      }
    var format = JxlPixelFormat(
      num_channels: UInt32(bands), data_type: type, endianness: JXL_NATIVE_ENDIAN, align: 0)
    let black = UnsafeMutableRawBufferPointer.allocate(
      byteCount: blackChannel == nil ? 0 : size.width * size.height, alignment: 1)
    defer { black.deallocate() }
    var frame: Image?
    try Self.read(file, events: [JXL_DEC_FULL_IMAGE]) { decoder, event in
      if event == JXL_DEC_FULL_IMAGE, let frame {
        let image = blackChannel == nil ? frame : try inks(of: frame, black: black)
        return try body(image.with(profile: profile))
      }
      frame = try Image(size: size, bands: bands, depth: depth) {
        try Self.check(JxlDecoderSetImageOutBuffer(decoder, &format, $0.baseAddress, $0.count))
      }
      if let blackChannel {
        try Self.check(
          JxlDecoderSetExtraChannelBuffer(
            decoder, &format, black.baseAddress, black.count, UInt32(blackChannel)))
      }
      return true
    }
  }

  /// The EXIF and XMP boxes. They may be compressed, which Exiv2 0.27 cannot undo.
  package func metadata() throws -> [MetadataBlock] {
    var blocks: [MetadataBlock] = []
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: Self.boxLimit)
    defer { buffer.deallocate() }
    var openType: String?
    func closeBox(of decoder: OpaquePointer) {
      guard let type = openType.take() else { return }
      let bytes = Array(buffer.prefix(buffer.count - JxlDecoderReleaseBoxBuffer(decoder)))
      blocks.append(type == "Exif" ? .exif(bytes) : .xmp(MappedFile(copying: bytes)))
    }
    try Self.read(file, events: [JXL_DEC_BOX], atEnd: closeBox) { decoder, event in
      closeBox(of: decoder)
      guard event == JXL_DEC_BOX else { return true }
      var name: [CChar] = [0, 0, 0, 0]
      try Self.check(JxlDecoderGetBoxType(decoder, &name, 1))
      let type = String(decoding: name.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
      guard type == "Exif" || type == "xml " else { return true }
      openType = type
      try Self.check(JxlDecoderSetBoxBuffer(decoder, buffer.baseAddress, buffer.count))
      return true
    }
    return blocks
  }

  private var bands: Int { Int(info.num_color_channels) + (info.alpha_bits > 0 ? 1 : 0) }

  private var depth: Image.Depth {
    if blackChannel != nil { return .eight }
    if tags?.transfer == .linear { return .float }
    let needsConversion = tags != nil || !profile.isEmpty
    return needsConversion && info.bits_per_sample > 8 ? .sixteen : .eight
  }

  private mutating func readInfo(_ decoder: OpaquePointer) throws {
    try Self.check(JxlDecoderGetBasicInfo(decoder, &info))
    blackChannel = try (0..<Int(info.num_extra_channels)).first { index in
      var channel = JxlExtraChannelInfo()
      try Self.check(JxlDecoderGetExtraChannelInfo(decoder, index, &channel))
      return channel.type == JXL_CHANNEL_BLACK && info.num_color_channels == 3
    }
  }

  private mutating func readColors(_ decoder: OpaquePointer) throws {
    var encoding = JxlColorEncoding()
    guard salon_jxl_get_encoding(decoder, &encoding) == JXL_DEC_SUCCESS else {
      var length = 0
      try Self.check(salon_jxl_get_profile_size(decoder, &length))
      profile = Array(repeating: 0, count: length)
      return try Self.check(salon_jxl_get_profile(decoder, &profile, length))
    }
    func point(_ xy: (Double, Double)) -> ColorTags.Chromaticity { [xy.0, xy.1] }
    let stated = ColorTags.Primaries(
      point(encoding.primaries_red_xy), point(encoding.primaries_green_xy),
      point(encoding.primaries_blue_xy), white: point(encoding.white_point_xy))
    // Apart from a plain gamma, libjxl's numbers for curves are those of H.273.
    let named = ColorTags(primariesCode: 1, transferCode: encoding.transfer_function.rawValue)
    let isGamma = encoding.transfer_function == JXL_TRANSFER_FUNCTION_GAMMA
    tags = ColorTags(
      primaries: encoding.color_space == JXL_COLOR_SPACE_RGB ? stated : .sRGB,
      transfer: isGamma ? .gamma(1 / encoding.gamma) : named?.transfer ?? .sRGB)
  }

  private mutating func readDelay(_ decoder: OpaquePointer) throws {
    var frame = JxlFrameHeader()
    try Self.check(JxlDecoderGetFrameHeader(decoder, &frame))
    let tick = Double(info.animation.tps_denominator) / Double(max(info.animation.tps_numerator, 1))
    delays.append(Int(min(Double(frame.duration) * tick, 1e6) * 1000))
  }

  /// JPEG XL stores inks inverted, with the black apart from the others.
  private func inks(of frame: Image, black: UnsafeMutableRawBufferPointer) throws -> Image {
    let (colors, bands) = (try frame.pixels(), bands)
    return try Image(size: size, bands: bands + 1, interpretation: "cmyk") { inks in
      for pixel in 0..<black.count {
        let start = pixel * (bands + 1)
        for band in 0..<3 { inks[start + band] = 255 - colors[pixel * bands + band] }
        inks[start + 3] = 255 - black[pixel]
        if bands == 4 { inks[start + 4] = colors[pixel * bands + 3] }
      }
    }
  }

  /// Gives `handle` each event, until the end or until it returns false.
  private static func read(
    _ file: MappedFile, events: [JxlDecoderStatus], atEnd: (OpaquePointer) -> Void = { _ in },
    handle: (OpaquePointer, JxlDecoderStatus) throws -> Bool
  ) throws {
    guard let decoder = JxlDecoderCreate(nil) else { throw CodecError.outOfMemory }
    defer { withExtendedLifetime(file) { JxlDecoderDestroy(decoder) } }
    try check(JxlDecoderSubscribeEvents(decoder, Int32(events.reduce(0) { $0 | $1.rawValue })))
    try check(JxlDecoderSetUnpremultiplyAlpha(decoder, 1))
    if events.contains(JXL_DEC_BOX) { try check(JxlDecoderSetDecompressBoxes(decoder, 1)) }
    try check(
      JxlDecoderSetInput(decoder, file.bytes.bindMemory(to: UInt8.self).baseAddress, file.count))
    JxlDecoderCloseInput(decoder)
    while true {
      switch JxlDecoderProcessInput(decoder) {
      case JXL_DEC_SUCCESS: return atEnd(decoder)
      case JXL_DEC_ERROR, JXL_DEC_NEED_MORE_INPUT: throw CodecError.failed(message: nil)
      case let event: guard try handle(decoder, event) else { return }
      }
    }
  }

  private static func check(_ status: JxlDecoderStatus) throws {
    guard status == JXL_DEC_SUCCESS else { throw CodecError.failed(message: nil) }
  }
}
