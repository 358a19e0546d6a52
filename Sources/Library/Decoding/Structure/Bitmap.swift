import CodecBridge
import PixelGeometry

/// The picture in a BMP file or in an icon. libvips would need ImageMagick for it, whose policy on
/// Debian refuses large ones.
struct Bitmap {
  private enum Compression: Int {
    case none = 0
    case runs8 = 1
    case runs4 = 2
    case masks = 3
    case jpeg = 4
    case png = 5
    case masksWithAlpha = 6
  }

  let size: PixelSize

  private let file: MappedFile
  private let start: Int
  private let headerLength: Int
  private let isIcon: Bool
  private let isTopDown: Bool
  private let bits: Int
  private let compression: Compression
  /// Where the pixels start, if the file says so.
  private let statedOffset: Int?

  /// Reads a BMP file's header.
  init(_ file: MappedFile) throws {
    try self.init(file, headerAt: 14, pixelsAt: file.littleEndian(10, 4), isIcon: false)
  }

  /// Reads the header of an icon's entry, which has a mask of one bit after its pixels.
  init(icon file: MappedFile) throws {
    try self.init(file, headerAt: 0, pixelsAt: nil, isIcon: true)
  }

  private init(_ file: MappedFile, headerAt start: Int, pixelsAt offset: Int?, isIcon: Bool) throws
  {
    self.file = file
    self.start = start
    self.isIcon = isIcon
    statedOffset = offset == 0 ? nil : offset
    headerLength = file.littleEndian(start, 4)
    // The oldest header has numbers of 16 bits, and no compression.
    let field = headerLength == 12 ? 2 : 4
    let height = Int(Int32(truncatingIfNeeded: file.littleEndian(start + 4 + field, field)))
    size = PixelSize(
      width: file.littleEndian(start + 4, field), height: abs(height) / (isIcon ? 2 : 1))
    isTopDown = height < 0
    bits = file.littleEndian(start + 6 + 2 * field, 2)
    guard size.area > 0, start + headerLength <= file.count else {
      throw CodecError.failed(message: nil)
    }
    let code = headerLength < 20 ? 0 : file.littleEndian(start + 16, 4)
    // OS/2's header of 64 bytes has other meanings for the higher codes.
    guard let compression = Compression(rawValue: code), headerLength != 64 || code < 3,
      [1, 2, 4, 8, 16, 24, 32].contains(bits) || compression == .jpeg || compression == .png
    else { throw CodecError.unsupported(message: "compression \(code), \(bits) bits") }
    self.compression = compression
  }

  /// The JPEG or PNG file that is all of the pixels, if there is one.
  var embeddedFile: [UInt8]? {
    [.jpeg, .png].contains(compression) ? file.copy(at: pixelOffset, count: file.count) : nil
  }

  var profile: [UInt8] {
    guard headerLength >= 124, file.fourLetters(at: start + 56) == "DEBM" else { return [] }
    return file.copy(
      at: start + file.littleEndian(start + 112, 4), count: file.littleEndian(start + 116, 4))
  }

  /// RGBA rows, from the top.
  func pixels() throws -> [UInt8] {
    let isPacked = compression == .runs8 || compression == .runs4
    // Some programs leave out the last row's padding.
    let end = pixelOffset + rowLength(bits: bits) * size.height - 3
    guard isPacked || end <= file.count else { throw CodecError.failed(message: nil) }
    var pixels: [UInt8] = Array(repeating: 0, count: 4 * size.width * size.height)
    if isPacked {
      try unpackRuns(into: &pixels)
    } else {
      readRows(into: &pixels)
    }
    // Most programs leave the fourth byte zero, and mean no alpha by it.
    let alphas = stride(from: 3, to: pixels.count, by: 4)
    if bits > 8, alphas.contains(where: { pixels[$0] != 0 }) { return pixels }
    for index in alphas { pixels[index] = 255 }
    if isIcon, !isPacked { applyMask(to: &pixels) }
    return pixels
  }

  private var colorCount: Int {
    let stated = headerLength < 36 ? 0 : file.littleEndian(start + 32, 4)
    return stated == 0 && bits <= 8 ? 1 << bits : min(stated, 256)
  }

  private var colorLength: Int { headerLength == 12 ? 3 : 4 }

  private var paletteOffset: Int {
    let maskLength = headerLength == 40 ? [.masks: 12, .masksWithAlpha: 16][compression] : nil
    return start + headerLength + (maskLength ?? 0)
  }

  private var pixelOffset: Int { statedOffset ?? paletteOffset + colorCount * colorLength }

  /// Red, green and blue for each of 256 indices.
  private var palette: [SIMD3<UInt8>] {
    (0..<256).map { index in
      let color = index < colorCount ? file.littleEndian(paletteOffset + index * colorLength, 3) : 0
      return SIMD3(truncatingIfNeeded: SIMD3(color >> 16, color >> 8, color))
    }
  }

  /// The bits of a pixel that hold its red, green, blue and alpha.
  private var masks: [Int] {
    guard compression == .masks || compression == .masksWithAlpha else {
      return bits == 16 ? [0x7C00, 0x3E0, 0x1F, 0] : [0xFF0000, 0xFF00, 0xFF, 0xFF00_0000]
    }
    let hasAlpha = headerLength >= 56 || compression == .masksWithAlpha
    return (0..<4).map { $0 < 3 || hasAlpha ? file.littleEndian(start + 40 + 4 * $0, 4) : 0 }
  }

  private func rowLength(bits: Int) -> Int { (size.width * bits + 31) / 32 * 4 }

  /// Where a pixel starts in the result. Rows are counted as they are stored.
  private func place(column: Int, row: Int) -> Int {
    4 * ((isTopDown ? row : size.height - 1 - row) * size.width + column)
  }

  private func storedRow(at offset: Int, length: Int) -> [UInt8] {
    let row = file.copy(at: offset, count: length)
    return row + repeatElement(0, count: length - row.count)
  }

  private static func index(_ column: Int, in row: [UInt8], bits: Int) -> Int {
    Int(row[column * bits / 8]) >> (8 - bits - column * bits % 8) & (1 << bits - 1)
  }

  private func readRows(into pixels: inout [UInt8]) {
    let (palette, masks, length) = (palette, masks, rowLength(bits: bits))
    for row in 0..<size.height {
      let stored = storedRow(at: pixelOffset + row * length, length: length)
      for column in 0..<size.width {
        let target = place(column: column, row: row)
        if bits <= 8 {
          let color = palette[Self.index(column, in: stored, bits: bits)]
          for band in 0..<3 { pixels[target + band] = color[band] }
          continue
        }
        var value = 0
        for byte in 0..<bits / 8 { value |= Int(stored[column * bits / 8 + byte]) << (8 * byte) }
        for band in 0..<4 where masks[band] != 0 {
          pixels[target + band] = UInt8((value & masks[band]) * 255 / masks[band])
        }
      }
    }
  }

  /// Each pair of bytes is a run of pixels, or a zero and a command. Skipped pixels stay black.
  private func unpackRuns(into pixels: inout [UInt8]) throws {
    let (palette, bits) = (palette, compression == .runs8 ? 8 : 4)
    var (offset, column, row) = (pixelOffset, 0, 0)
    func draw(_ count: Int, from indices: [UInt8]) {
      for step in 0..<count where column + step < size.width {
        let color = palette[Self.index(step % (indices.count * 8 / bits), in: indices, bits: bits)]
        for band in 0..<3 { pixels[place(column: column + step, row: row) + band] = color[band] }
      }
      column += count
    }
    while row < size.height {
      guard offset + 2 <= file.count else {
        if row == size.height - 1, column >= size.width { return }
        throw CodecError.failed(message: nil)
      }
      let (count, value) = (Int(file[offset]), file[offset + 1])
      offset += 2
      switch (count, value) {
      case (1..., _): draw(count, from: [value])
      case (_, 0): (column, row) = (0, row + 1)
      case (_, 1): return
      case (_, 2):
        column += file.bigEndian(offset, 1)
        row += file.bigEndian(offset + 1, 1)
        offset += 2
      default:
        let length = (Int(value) * bits + 15) / 16 * 2
        draw(Int(value), from: storedRow(at: offset, length: length))
        offset += length
      }
    }
  }

  private func applyMask(to pixels: inout [UInt8]) {
    let (offset, length) = (pixelOffset + rowLength(bits: bits) * size.height, rowLength(bits: 1))
    for row in 0..<size.height {
      let stored = storedRow(at: offset + row * length, length: length)
      for column in 0..<size.width where Self.index(column, in: stored, bits: 1) == 1 {
        pixels[place(column: column, row: row) + 3] = 0
      }
    }
  }
}
