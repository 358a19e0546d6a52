import DecoderProtocol
import GalleryModel

/// Reads a file's outer structure, to check what its codec does not check or checks too late: some
/// codecs fill a truncated file with black, and some allocate the claimed size along with the header.
struct Container<Bytes: RandomAccessCollection<UInt8>> where Bytes.Index == Int {
  private let format: PictureFormat
  private let bytes: Bytes

  init(format: PictureFormat, bytes: Bytes) {
    self.format = format
    self.bytes = bytes
  }

  /// The size that the header states. Nil for formats whose codecs can be asked for it safely.
  var claimedSize: (width: Int, height: Int)? {
    switch format {
    case .png: (bigEndian(16, 4), bigEndian(20, 4))
    case .gif: (littleEndian(6, 2), littleEndian(8, 2))
    case .webp where bytes.dropFirst(12).starts(with: "VP8X".utf8):
      (littleEndian(24, 3) + 1, littleEndian(27, 3) + 1)
    case .avif, .heic: largestExtent
    case .bmp where littleEndian(14, 4) == 12: (littleEndian(18, 2), littleEndian(20, 2))
    case .bmp: (abs(signed(18)), abs(signed(22)))
    default: nil
    }
  }

  /// False if the file ends before its own structure does. Trailing bytes are allowed.
  var isComplete: Bool {
    switch format {
    case .png: pngIsComplete
    case .gif: gifIsComplete
    case .webp: littleEndian(4, 4) + 8 <= bytes.count + 1
    case .avif, .heic: boxesAreComplete
    case .bmp: bitmapIsComplete
    default: true
    }
  }

  /// The largest size in a HEIF file. Each of its pictures has an `ispe` box of 20 bytes, near the start.
  private var largestExtent: (width: Int, height: Int)? {
    bytes.prefix(FileSignature.headLength).ranges(of: "\0\0\0\u{14}ispe".utf8)
      .map { (width: bigEndian($0.upperBound + 4, 4), height: bigEndian($0.upperBound + 8, 4)) }
      .max { Double($0.width) * Double($0.height) < Double($1.width) * Double($1.height) }
  }

  private var pngIsComplete: Bool {
    var offset = 8
    while offset + 8 <= bytes.count {
      if bytes[(offset + 4)...].starts(with: "IEND".utf8) { return true }
      offset += 12 + bigEndian(offset, 4)
    }
    return false
  }

  /// Some programs leave out the trailer, so a GIF is complete if its last frame is.
  private var gifIsComplete: Bool {
    func paletteLength(flagsAt offset: Int) -> Int {
      bigEndian(offset, 1) & 0x80 == 0 ? 0 : 3 << ((bigEndian(offset, 1) & 7) + 1)
    }
    var offset: Int = 13 + paletteLength(flagsAt: 10)
    while offset < bytes.count, [0x21, 0x2C].contains(bytes[offset]) {
      let isExtension = bytes[offset] == 0x21
      offset += isExtension ? 2 : 11 + paletteLength(flagsAt: offset + 9)
      while offset < bytes.count, bytes[offset] != 0 { offset += Int(bytes[offset]) + 1 }
      offset += 1
    }
    return offset <= bytes.count
  }

  /// A HEIF file is incomplete only if it ends inside a box that holds picture data.
  private var boxesAreComplete: Bool {
    var offset = 0
    while offset + 8 <= bytes.count {
      let stated: Int = bigEndian(offset, 4)
      let size: Int = stated == 1 ? bigEndian(offset + 9, 7) : stated
      let isData: Bool = ["mdat", "meta"].contains { bytes[(offset + 4)...].starts(with: $0.utf8) }
      guard size >= 8 else { return true }
      if offset + size > bytes.count { return !isData }
      offset += size
    }
    return true
  }

  private var bitmapIsComplete: Bool {
    guard let size = claimedSize else { return false }
    let hasCoreHeader: Bool = littleEndian(14, 4) == 12
    let isCompressed: Bool = !hasCoreHeader && ![0, 3, 6].contains(littleEndian(30, 4))
    let rowBytes: Int = (size.width * littleEndian(hasCoreHeader ? 24 : 28, 2) + 31) / 32 * 4
    let dataBytes: Double =
      isCompressed ? Double(littleEndian(34, 4)) : Double(rowBytes) * Double(size.height)
    return Double(littleEndian(10, 4)) + dataBytes <= Double(bytes.count)
  }

  /// Bytes past the end of the file are left out of the number, here and in `littleEndian`.
  private func bigEndian(_ offset: Int, _ size: Int) -> Int {
    bytes.dropFirst(offset).prefix(size).reduce(0) { $0 << 8 | Int($1) }
  }

  private func littleEndian(_ offset: Int, _ size: Int) -> Int {
    bytes.dropFirst(offset).prefix(size).reversed().reduce(0) { $0 << 8 | Int($1) }
  }

  private func signed(_ offset: Int) -> Int {
    Int(Int32(truncatingIfNeeded: littleEndian(offset, 4)))
  }
}
