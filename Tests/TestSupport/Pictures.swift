import Posix

/// Makes the pictures that tests use.
package enum Pictures {
  /// One flat colour, as a PNG.
  package static func png(_ color: UInt32, width: Int = 40, height: Int = 30) -> [UInt8] {
    let row = [0] + [UInt8](repeating: 0, count: (width + 7) / 8)
    return png(
      width: width, height: height, depth: 1, type: 3,
      rows: Array([[UInt8]](repeating: row, count: height).joined()),
      palette: Array(bigEndian(Int(color)).dropFirst()))
  }

  /// `pixel` gives `0xRRGGBBAA`.
  package static func png(width: Int, height: Int, pixel: (Int, Int) -> UInt32) -> [UInt8] {
    var rows: [UInt8] = []
    for y in 0..<height {
      rows.append(0)
      for x in 0..<width { rows += bigEndian(Int(pixel(x, y))) }
    }
    return png(width: width, height: height, depth: 8, type: 6, rows: rows)
  }

  /// 120 × 80: red, green, blue and yellow in reading order, with noise so that it has bulk.
  package static let quarters: [UInt8] = {
    var random = Seeded(1)
    return png(width: 120, height: 80) { x, y in
      [0xE000_00FF, 0x00E0_00FF, 0x0000_E0FF, 0xE0E0_00FF][x / 60 + y / 40 * 2] + UInt32(
        random.below(24)) * 0x0101_0100
    }
  }()

  /// Blotches with as much detail as a photograph. One seed gives the same picture at any width.
  package static func scene(_ seed: Int, width: Int = 160) -> [UInt8] {
    var random = Seeded(seed)
    let knots = (0..<21 * 16).map { _ in Double(random.below(256)) }
    let height = width * 3 / 4
    return png(width: width, height: height) { x, y in
      let (across, down) = (
        (Double(x) + 0.5) * 20 / Double(width), (Double(y) + 0.5) * 15 / Double(height)
      )
      let corner = Int(down) * 21 + Int(across)
      let (right, lower) = (across - across.rounded(.down), down - down.rounded(.down))
      let above = knots[corner] * (1 - right) + knots[corner + 1] * right
      let below = knots[corner + 21] * (1 - right) + knots[corner + 22] * right
      return UInt32(above * (1 - lower) + below * lower) * 0x0101_0000 + 0x60FF
    }
  }

  /// Runs one libvips operation from file to file. `output` may end in `[options]`.
  package static func vips(
    _ operation: String, _ input: FilePath, _ output: FilePath, _ arguments: String...
  )
    async throws -> FilePath
  {
    try await Program.succeed("vips", [operation, "\(input)", "\(output)"] + arguments)
    return FilePath(bytes: output.bytes.prefix { $0 != UInt8(ascii: "[") })
  }

  package static func png(
    width: Int, height: Int, depth: UInt8, type: UInt8, rows: [UInt8], palette: [UInt8] = []
  ) -> [UInt8] {
    var stream: [UInt8] = [0x78, 0x01]
    for start in stride(from: 0, to: rows.count, by: 0xFFFF) {
      let block = rows[start...].prefix(0xFFFF)
      let length = [UInt8(block.count & 0xFF), UInt8(block.count >> 8)]
      stream += [block.endIndex == rows.count ? 1 : 0] + length + length.map { ~$0 }
      stream += block
    }
    var low = 1
    var high = 0
    for byte in rows {
      low = (low + Int(byte)) % 65521
      high = (high + low) % 65521
    }
    let chunks: [[UInt8]] = [
      [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A],
      chunk("IHDR", bigEndian(width) + bigEndian(height) + [depth, type, 0, 0, 0]),
      palette.isEmpty ? [] : chunk("PLTE", palette),
      chunk("IDAT", stream + bigEndian(high << 16 | low)), chunk("IEND", []),
    ]
    return Array(chunks.joined())
  }

  package static func bigEndian(_ value: Int) -> [UInt8] {
    [24, 16, 8, 0].map { UInt8(value >> $0 & 0xFF) }
  }

  private static let crcTable: [UInt32] = (0..<256).map { index in
    (0..<8).reduce(UInt32(index)) { value, _ in
      value & 1 == 1 ? 0xEDB8_8320 ^ value >> 1 : value >> 1
    }
  }

  package static func chunk(_ name: String, _ content: [UInt8]) -> [UInt8] {
    let body = Array(name.utf8) + content
    var crc = UInt32.max
    for byte in body { crc = crcTable[Int((crc ^ UInt32(byte)) & 0xFF)] ^ crc >> 8 }
    return bigEndian(content.count) + body + bigEndian(Int(~crc))
  }
}
