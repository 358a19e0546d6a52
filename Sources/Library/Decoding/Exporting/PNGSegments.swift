import CodecBridge

/// The chunks of a PNG.
struct PNGSegments: SegmentedFormat {
  /// The keyword, and the flags and names of a text that is neither compressed nor translated.
  private static let xmpHead: [UInt8] = Array("XML:com.adobe.xmp\0\0\0\0\0".utf8)
  private static let pictureChunks: Set<String> = [
    "IHDR", "PLTE", "IDAT", "IEND", "tRNS", "cHRM", "gAMA", "iCCP", "sBIT", "sRGB", "cICP", "mDCV",
    "cLLI",
    "bKGD", "pHYs", "acTL", "fcTL", "fdAT",
  ]

  func segments(of file: MappedFile) -> [Segments.Segment]? {
    let chunks = PNGChunk.all(in: file)
    guard chunks.first?.type == "IHDR", chunks.last?.type == "IEND" else { return nil }
    let signature = Segments.Segment(kind: .picture, range: PNGChunk.signature.indices)
    // Viewers take no turn from EXIF that follows the pixels.
    let pixelsStart = chunks.first { $0.type == "IDAT" }?.offset ?? 0
    return [signature]
      + chunks.map { chunk in
        let kind =
          chunk.type == "eXIf" && chunk.offset < pixelsStart
          ? .exif : Self.kind(of: chunk, in: file)
        return Segments.Segment(
          kind: kind, range: chunk.offset - 8..<chunk.offset + chunk.length + 4)
      }
  }

  func segment(exif: [UInt8]) -> [UInt8] { PNGChunk.encode("eXIf", exif) }

  func segment(xmp: [UInt8]) -> [UInt8] { PNGChunk.encode("iTXt", Self.xmpHead + xmp) }

  func resealed(_ segment: [UInt8]) -> [UInt8] {
    let body = Array(segment.dropFirst(4).dropLast(4))
    return segment.dropLast(4) + [UInt8](bigEndian: crc32(of: body))
  }

  /// Many readers stop at the first pixels, so metadata follows the signature and the header.
  func joining(_ parts: [[UInt8]], adding metadata: [[UInt8]]) -> [UInt8] {
    (parts[..<2] + metadata + parts[2...]).reduce(into: [], +=)
  }

  private static func kind(of chunk: PNGChunk, in file: MappedFile) -> Segments.Kind {
    if pictureChunks.contains(chunk.type) { return .picture }

    return xmpHead.starts(with: file.copy(at: chunk.offset, count: 18)) ? .xmp : .otherMetadata
  }
}
