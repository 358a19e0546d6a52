import CodecBridge
import PixelGeometry

/// The flattened picture at the end of a PSD or PSB file. The layers before it are not read.
struct PhotoshopFile {
  enum Mode: Int {
    case bitmap = 0
    case grey = 1
    case indexed = 2
    case rgb = 3
    case cmyk = 4
    case duotone = 8
    case lab = 9

    fileprivate var channels: Int { [.rgb: 3, .lab: 3, .cmyk: 4][self] ?? 1 }
  }

  enum Resource: Int {
    case profile = 1039
    case transparentIndex = 1047
    case alphaIDs = 1053
    case version = 1057
    case exif = 1058
    case xmp = 1060
  }

  let size: PixelSize
  let mode: Mode

  private let file: MappedFile
  private let storedChannels: Int
  private let bits: Int
  /// PSB's lengths are twice as long.
  private let isLarge: Bool
  private let resources: Range<Int>
  private let layers: Range<Int>

  /// Reads the header.
  init(_ file: MappedFile) throws {
    self.file = file
    isLarge = file.bigEndian(4, 2) == 2
    storedChannels = file.bigEndian(12, 2)
    size = PixelSize(width: file.bigEndian(18, 4), height: file.bigEndian(14, 4))
    bits = file.bigEndian(22, 2)
    func section(at offset: Int, lengthSize: Int) -> Range<Int> {
      offset + lengthSize..<offset + lengthSize + file.bigEndian(offset, lengthSize)
    }
    resources = section(at: section(at: 26, lengthSize: 4).upperBound, lengthSize: 4)
    layers = section(at: resources.upperBound, lengthSize: isLarge ? 8 : 4)
    guard size.area > 0, layers.upperBound + 2 <= file.count else {
      throw CodecError.failed(message: nil)
    }
    let code = file.bigEndian(24, 2)
    guard let mode = Mode(rawValue: code), (bits == 1) == (mode == .bitmap),
      [1, 8, 16].contains(bits) || (bits == 32 && (mode == .rgb || mode == .grey))
    else { throw CodecError.unsupported(message: "colour mode \(code), \(bits) bits") }
    guard (mode.channels...56).contains(storedChannels) else {
      throw CodecError.failed(message: nil)
    }
    self.mode = mode
  }

  /// False if it was saved without "Maximize Compatibility", which leaves a blank picture.
  var isFlattened: Bool { resource(.version).dropFirst(4).first != 0 }

  /// Sixteen bits are cut to eight.
  var depth: Image.Depth { bits == 32 ? .float : .eight }

  var bands: Int { mode == .indexed ? 4 : channelsToRead }

  /// No bytes if the file has no such resource.
  func resource(_ wanted: Resource) -> [UInt8] {
    var offset = resources.lowerBound
    while offset + 12 <= resources.upperBound {
      // The name and the content are each padded to an even length.
      let lengthOffset = offset + 6 + (file.bigEndian(offset + 6, 1) + 2) & ~1
      let length = file.bigEndian(lengthOffset, 4)
      if file.bigEndian(offset + 4, 2) == wanted.rawValue {
        return file.copy(at: lengthOffset + 4, count: length)
      }
      offset = lengthOffset + 4 + (length + 1) & ~1
    }
    return []
  }

  /// Rows of `bands` samples of `depth`, with straight alpha, and with 255 as full ink.
  func pixels() throws -> [UInt8] {
    let (channels, sample) = (channelsToRead, depth.rawValue)
    let rows = try storedRows(count: channels * size.height)
    var pixels: [UInt8] = Array(repeating: 0, count: size.width * size.height * channels * sample)
    for (index, range) in rows.enumerated() {
      let row = try samples(in: range)
      let (channel, y) = index.quotientAndRemainder(dividingBy: size.height)
      let start = (y * size.width * channels + channel) * sample
      for x in 0..<size.width {
        // A float's bytes are reversed, from the file's big-endian order.
        for byte in 0..<sample {
          pixels[start + x * channels * sample + byte] = row[(x + 1) * sample - 1 - byte]
        }
      }
    }
    if mode == .indexed { return colors(of: pixels) }
    if channels > mode.channels, depth == .eight, mode != .lab { removeWhiteMatte(from: &pixels) }
    if mode == .cmyk {
      for index in pixels.indices where index % channels < 4 { pixels[index] = 255 - pixels[index] }
    }
    return pixels
  }

  private var isPacked: Bool { file.bigEndian(layers.upperBound, 2) == 1 }

  private var rowLength: Int { (size.width * bits + 7) / 8 }

  private var channelsToRead: Int { mode.channels + (hasTransparency ? 1 : 0) }

  /// Whether the first further channel is the picture's alpha, and no selection that was saved.
  private var hasTransparency: Bool {
    guard storedChannels > mode.channels, mode != .indexed, mode != .bitmap else { return false }
    let lengthSize = isLarge ? 8 : 4
    if !layers.isEmpty, file.bigEndian(layers.lowerBound, lengthSize) > 0 {
      // A negative count of layers says so.
      return file.bigEndian(layers.lowerBound + lengthSize, 1) >= 0x80
    }
    // The layers of a deep picture lie elsewhere. The alpha's ID is zero.
    return resource(.alphaIDs).prefix(4).allSatisfy { $0 == 0 }
  }

  /// Where each row lies, channel after channel.
  private func storedRows(count: Int) throws -> [Range<Int>] {
    let compression = file.bigEndian(layers.upperBound, 2)
    guard compression <= 1 else {
      throw CodecError.unsupported(message: "compression \(compression)")
    }
    let (table, entrySize) = (layers.upperBound + 2, isLarge ? 4 : 2)
    var offset = table + (isPacked ? storedChannels * size.height * entrySize : 0)
    var rows: [Range<Int>] = []
    for row in 0..<count {
      let length = isPacked ? file.bigEndian(table + row * entrySize, entrySize) : rowLength
      guard offset + length <= file.count else { throw CodecError.failed(message: nil) }
      rows.append(offset..<offset + length)
      offset += length
    }
    return rows
  }

  /// One row of one channel, with samples of `depth`.
  private func samples(in range: Range<Int>) throws -> [UInt8] {
    let stored = file.copy(at: range.lowerBound, count: range.count)
    let row = isPacked ? Self.unpacked(stored) : stored
    guard row.count >= rowLength else { throw CodecError.failed(message: nil) }
    switch bits {
    case 1:
      return (0..<size.width).map { column in
        let bit: UInt8 = 0x80 >> (column % 8)
        return row[column / 8] & bit == 0 ? 255 : 0
      }
    case 16: return (0..<size.width).map { row[2 * $0] }
    default: return row
    }
  }

  /// Undoes PackBits.
  private static func unpacked(_ packed: [UInt8]) -> [UInt8] {
    var row: [UInt8] = []
    var rest = packed[...]
    while let code = rest.popFirst().map({ Int(Int8(bitPattern: $0)) }) {
      if code >= 0 {
        row += rest.prefix(code + 1)
        rest = rest.dropFirst(code + 1)
      } else if code > -128, let value = rest.popFirst() {
        row += repeatElement(value, count: 1 - code)
      }
    }
    return row
  }

  /// The palette has all the reds, then the greens, and then the blues.
  private func colors(of indices: [UInt8]) -> [UInt8] {
    let transparent = resource(.transparentIndex)
    let palette = (0..<256).map { index in
      (0..<3).map { UInt8(file.bigEndian(30 + 256 * $0 + index, 1)) } + [
        transparent == [0, UInt8(index)] ? 0 : 255
      ]
    }
    return indices.flatMap { palette[Int($0)] }
  }

  /// Photoshop blends see-through pixels with white.
  private func removeWhiteMatte(from pixels: inout [UInt8]) {
    for start in stride(from: 0, to: pixels.count, by: mode.channels + 1) {
      let alpha = Int(pixels[start + mode.channels])
      guard alpha > 0, alpha < 255 else { continue }
      for index in start..<start + mode.channels {
        pixels[index] = UInt8(clamping: (Int(pixels[index]) + alpha - 255) * 255 / alpha)
      }
    }
  }
}
