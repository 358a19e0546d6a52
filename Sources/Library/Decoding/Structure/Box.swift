import CodecBridge

/// A box of an ISO media file, such as HEIF or MP4.
struct Box {
  let type: String
  let start: Int
  /// What follows the box's header. It may run past the end of the file.
  let content: Range<Int>

  /// The boxes that follow each other in a range, up to the first that has no possible size.
  static func all(in range: Range<Int>, of file: MappedFile) -> some Sequence<Box> {
    sequence(state: range.lowerBound) { offset in
      guard offset + 8 <= min(range.upperBound, file.count) else { return nil }
      let (start, stated) = (offset, file.bigEndian(offset, 4))
      let headerLength = stated == 1 ? 16 : 8
      let length = stated == 1 ? file.bigEndian(start + 8, 8) : stated
      guard length >= headerLength else { return nil }
      offset += length
      return Box(
        type: file.fourLetters(at: start + 4), start: start, content: start + headerLength..<offset)
    }
  }
}
