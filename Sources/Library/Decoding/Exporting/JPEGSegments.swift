import CodecBridge

/// The markers of a JPEG. A scan's data counts as part of its header's segment.
struct JPEGSegments: SegmentedFormat {
  private static let exifName: [UInt8] = Array("Exif\0\0".utf8)
  private static let xmpName: [UInt8] = Array("http://ns.adobe.com/xap/1.0/\0".utf8)
  private static let startOfScan: Int = 0xFFDA
  private static let endOfImage: Int = 0xFFD9

  func segments(of file: MappedFile) -> [Segments.Segment]? {
    var segments = [Segments.Segment(kind: .picture, range: 0..<2)]
    var start = 2
    while start + 2 <= file.count, file[start] == 0xFF {
      let marker = file.bigEndian(start, 2)
      if marker == Self.endOfImage {
        return segments + [Segments.Segment(kind: .picture, range: start..<start + 2)]
      }
      let isFill = marker == 0xFFFF
      var end = start + (isFill ? 1 : 2 + file.bigEndian(start + 2, 2))
      if marker == Self.startOfScan { end = Self.endOfScan(from: end, in: file) }
      segments.append(
        Segments.Segment(
          kind: Self.kind(of: marker, named: file.copy(at: start + 4, count: 32)),
          range: start..<end))
      start = end
    }
    return nil
  }

  func segment(exif: [UInt8]) -> [UInt8] { Self.app1(Self.exifName + exif) }

  func segment(xmp: [UInt8]) -> [UInt8] { Self.app1(Self.xmpName + xmp) }

  /// JFIF and EXIF must come first.
  func joining(_ parts: [[UInt8]], adding metadata: [[UInt8]]) -> [UInt8] {
    let head =
      1
      + parts.dropFirst().prefix {
        $0.starts(with: [0xFF, 0xE0]) || $0.dropFirst(4).starts(with: Self.exifName)
      }.count
    return (parts[..<head] + metadata + parts[head...]).reduce(into: [], +=)
  }

  private static func app1(_ content: [UInt8]) -> [UInt8] {
    [0xFF, 0xE1] + [UInt8](bigEndian: content.count + 2, size: 2) + content
  }

  private static func kind(of marker: Int, named name: [UInt8]) -> Segments.Kind {
    switch marker {
    case 0xFFE0 where name.starts(with: "JFIF".utf8),
      0xFFE2 where name.starts(with: "ICC_PROFILE".utf8),
      0xFFEE where name.starts(with: "Adobe".utf8):
      .picture
    case 0xFFE1 where name.starts(with: exifName): .exif
    case 0xFFE1 where name.starts(with: xmpName): .xmp
    case 0xFFE0...0xFFEF, 0xFFFE: .otherMetadata
    default: .picture
    }
  }

  /// Within a scan, 0xFF is followed only by zero or by a restart marker.
  private static func endOfScan(from start: Int, in file: MappedFile) -> Int {
    var position = start
    while let found = file.offset(ofByte: 0xFF, from: position), found + 1 < file.count {
      let next = file[found + 1]
      guard next == 0 || next & 0xF8 == 0xD0 else { return found }
      position = found + 2
    }
    return max(file.count, start)
  }
}
