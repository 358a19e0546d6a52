import CodecBridge

/// The directory of GPS tags in a TIFF structure, such as EXIF. The structure may be a chance likeness in
/// compressed pixels, or broken, so only what is plainly such a directory counts.
struct GPSDirectory {
  private static let pointerTag: Int = 0x8825
  private static let lastTag: Int = 0x1F
  /// The camera's, and the subject's.
  private static let latitudeTags: Set<Int> = [0x02, 0x14]
  private static let entrySize: Int = 12
  /// A value further than this from its directory is taken for a broken offset.
  private static let reach: Int = 2048
  /// The bytes of a value, for each of TIFF's types from 1 on.
  private static let typeSizes: [Int] = [1, 1, 2, 4, 8, 1, 1, 2, 4, 8]

  /// The directory's entries with their count, and the values that lie outside them.
  let ranges: [Range<Int>]

  /// It `isFirst` if the structure holds nothing else, and so has no pointer to it.
  init?(in file: MappedFile, tiffStart: Int, isFirst: Bool) {
    let order = file.bigEndian(tiffStart, 2)
    guard order == 0x4949 || order == 0x4D4D else { return nil }
    func number(_ offset: Int, _ size: Int) -> Int {
      order == 0x4949 ? file.littleEndian(offset, size) : file.bigEndian(offset, size)
    }
    func entries(at start: Int) -> [Int] {
      (0..<min(number(start, 2), 512)).map { start + 2 + $0 * Self.entrySize }
    }
    let first = tiffStart + number(tiffStart + 4, 4)
    let pointer = entries(at: first).first {
      number($0, 2) == Self.pointerTag && number($0 + 4, 4) == 1
    }
    guard let start = isFirst ? first : pointer.map({ tiffStart + number($0 + 8, 4) }) else {
      return nil
    }
    let own = entries(at: start)
    let end = start + 2 + own.count * Self.entrySize
    guard (1...Self.lastTag + 1).contains(own.count), end <= file.count else { return nil }
    // Many cameras write the directory with no position in it, and then the file may stay as it is.
    guard own.contains(where: { Self.latitudeTags.contains(number($0, 2)) }) else { return nil }
    let nearby = (start - Self.reach..<end + Self.reach).clamped(to: file.indices)
    var ranges = [start..<end]
    for entry in own {
      let type = number(entry + 2, 2) - 1
      guard number(entry, 2) <= Self.lastTag, Self.typeSizes.indices.contains(type) else {
        return nil
      }
      let length = Self.typeSizes[type] * number(entry + 4, 4)
      guard length > 4 else { continue }
      let offset = tiffStart + number(entry + 8, 4)
      guard nearby.contains(offset), offset + length <= nearby.upperBound else { return nil }
      ranges.append(offset..<offset + length)
    }
    self.ranges = ranges
  }
}
