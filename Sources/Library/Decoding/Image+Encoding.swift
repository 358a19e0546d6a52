import CodecBridge

extension Image {
  /// Without metadata. `compression` is zlib's level.
  func png(compression: Int = 3) throws -> [UInt8] {
    try encoded(by: "pngsave_buffer", ["strip": "true", "compression": "\(compression)"])
  }

  /// `background`, as `0xRRGGBB`, shows where the image is transparent.
  func jpeg(quality: Int, background: UInt32 = 0xFFFFFF) throws -> [UInt8] {
    let color = "\(background >> 16) \(background >> 8 & 0xFF) \(background & 0xFF)"
    let opaque = bands == 3 ? self : try applying("flatten", ["background": color])
    return try JPEGCodec.encode(opaque, quality: quality)
  }
}
