import CodecBridge
import PixelGeometry

/// The chunks of a WebP. One with metadata starts with a `VP8X` chunk, whose flags say what it has.
struct WebPSegments: SegmentedFormat {
  private static let kinds: [String: Segments.Kind] = [
    "VP8X": .picture, "VP8 ": .picture, "VP8L": .picture, "ALPH": .picture, "ANIM": .picture,
    "ANMF": .picture,
    "ICCP": .picture, "EXIF": .exif, "XMP ": .xmp,
  ]
  private static let metadataFlags: [String: UInt8] = ["EXIF": 0x08, "XMP ": 0x04]
  /// The same bit says so in `VP8X`'s flags, and in the fifth byte of a lossless picture.
  private static let alphaFlag: UInt8 = 0x10

  let size: PixelSize

  func segments(of file: MappedFile) -> [Segments.Segment]? {
    var segments = [Segments.Segment(kind: .picture, range: 0..<12)]
    var start = 12
    while start + 8 <= min(file.littleEndian(4, 4) + 8, file.count) {
      let length = file.littleEndian(start + 4, 4)
      let end = start + 8 + length + length % 2
      segments.append(
        Segments.Segment(
          kind: Self.kinds[file.fourLetters(at: start)] ?? .otherMetadata, range: start..<end))
      start = end
    }
    return segments.count > 1 && segments[1].kind == .picture && segments[1].range.count > 12
      ? segments : nil
  }

  func segment(exif: [UInt8]) -> [UInt8] { Self.chunk("EXIF", exif) }

  func segment(xmp: [UInt8]) -> [UInt8] { Self.chunk("XMP ", xmp) }

  func joining(_ parts: [[UInt8]], adding metadata: [[UInt8]]) -> [UInt8] {
    var chunks = Array(parts.dropFirst()) + metadata
    if !metadata.isEmpty, !chunks[0].starts(with: "VP8X".utf8) {
      chunks.insert(extendedHeader(for: chunks[0]), at: 0)
    }
    if chunks[0].starts(with: "VP8X".utf8) {
      for (type, flag) in Self.metadataFlags {
        let isThere = chunks.contains { $0.starts(with: type.utf8) }
        chunks[0][8] = isThere ? chunks[0][8] | flag : chunks[0][8] & ~flag
      }
    }
    return Self.chunk("RIFF", chunks.reduce(into: Array("WEBP".utf8), +=))
  }

  private static func chunk(_ type: String, _ content: [UInt8]) -> [UInt8] {
    let padding: [UInt8] = content.count.isMultiple(of: 2) ? [] : [0]
    return Array(type.utf8) + [UInt8](littleEndian: content.count) + content + padding
  }

  private func extendedHeader(for picture: [UInt8]) -> [UInt8] {
    let flags = picture.starts(with: "VP8L".utf8) ? picture[12] & Self.alphaFlag : 0
    let sides = [size.width, size.height].flatMap { [UInt8](littleEndian: $0 - 1, size: 3) }
    return Self.chunk("VP8X", [flags, 0, 0, 0] + sides)
  }
}
