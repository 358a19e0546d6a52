import CodecBridge

struct PNGChunk {
  static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  let type: String
  /// Where its content starts in the file.
  let offset: Int
  let length: Int

  /// The chunks up to `IEND`, or up to the end of the file. The last may be cut.
  static func all(in file: MappedFile) -> [PNGChunk] {
    var chunks: [PNGChunk] = []
    var start = signature.count
    while start + 8 <= file.count, chunks.last?.type != "IEND" {
      let length = file.bigEndian(start, 4)
      chunks.append(
        PNGChunk(type: file.fourLetters(at: start + 4), offset: start + 8, length: length))
      start += length + 12
    }
    return chunks
  }

  /// A whole chunk, with its length and checksum.
  static func encode(_ type: String, _ content: [UInt8]) -> [UInt8] {
    let body = Array(type.utf8) + content
    return [UInt8](bigEndian: content.count) + body + [UInt8](bigEndian: crc32(of: body))
  }

  /// The colour space that `cICP` states, or else `cHRM` and `gAMA`. As in browsers, those two count
  /// only together, and not beside a profile.
  static func colorTags(among chunks: [PNGChunk], in file: MappedFile) -> ColorTags? {
    func offset(of type: String) -> Int? { chunks.first { $0.type == type }?.offset }
    if let codes = offset(of: "cICP") {
      return ColorTags(
        primariesCode: file.bigEndian(codes, 1), transferCode: file.bigEndian(codes + 1, 1))
    }
    guard offset(of: "iCCP") == nil, offset(of: "sRGB") == nil, let points = offset(of: "cHRM"),
      let gamma = offset(of: "gAMA").map({ file.bigEndian($0, 4) }), gamma > 0
    else { return nil }
    func point(_ index: Int) -> ColorTags.Chromaticity {
      let start = points + 8 * index
      return [
        Double(file.bigEndian(start, 4)) / 100_000, Double(file.bigEndian(start + 4, 4)) / 100_000,
      ]
    }
    return ColorTags(
      primaries: ColorTags.Primaries(point(1), point(2), point(3), white: point(0)),
      transfer: .gamma(100_000 / Double(gamma)))
  }
}
