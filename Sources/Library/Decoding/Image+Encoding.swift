import CodecBridge

extension Image {
  /// Without metadata. `compression` is zlib's level.
  func png(compression: Int = 3) throws -> [UInt8] {
    try encoded(by: "pngsave_buffer", ["strip": "true", "compression": "\(compression)"])
  }

  /// `background`, as `0xRRGGBB`, shows where the image is transparent.
  func jpeg(quality: Int, background: UInt32 = 0xFFFFFF) throws -> [UInt8] {
    try JPEGCodec.encode(flattened(on: background), quality: quality)
  }

  /// An sRGB image without its alpha, laid on the colour `0xRRGGBB`.
  func flattened(on background: UInt32) throws -> Image {
    let color = "\(background >> 16) \(background >> 8 & 0xFF) \(background & 0xFF)"
    return bands == 3 ? self : try applying("flatten", ["background": color])
  }
}
