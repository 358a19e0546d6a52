import CodecBridge

enum IconDirectory {
  /// The bytes of an icon's largest picture, and of equal ones the richest in colours: a PNG file or
  /// a `Bitmap`. Nil if the file is cut short.
  static func largestEntry(in file: MappedFile) -> [UInt8]? {
    let entries = (0..<file.littleEndian(4, 2)).map { index in
      let entry = 6 + 16 * index
      return (offset: file.littleEndian(entry + 12, 4), length: file.littleEndian(entry + 8, 4))
    }
    guard entries.allSatisfy({ $0.offset + $0.length <= file.count }),
      let best = entries.max(by: { rank(at: $0.offset, in: file) < rank(at: $1.offset, in: file) })
    else { return nil }
    return file.copy(at: best.offset, count: best.length)
  }

  /// The directory's own sizes stop at 256, so the picture's header is asked.
  private static func rank(at offset: Int, in file: MappedFile) -> (width: Int, bits: Int) {
    file.copy(at: offset, count: 8) == PNGChunk.signature
      ? (file.bigEndian(offset + 16, 4), 32)
      : (file.littleEndian(offset + 4, 4), file.littleEndian(offset + 14, 2))
  }
}
