import CodecBridge
import DecoderProtocol
import GalleryModel

/// Patches that turn the parts of a video that hold its tags into free space. Other formats get none.
struct VideoTags {

  private static let matroskaTags: Int = 0x1254_C367
  /// The ID of free space, and the mark of a length in seven bytes.
  private static let matroskaVoid: [UInt8] = [0xEC, 0x01]
  private static let xmpBoxID: [UInt8] = [0xBE, 0x7A, 0xCF, 0xCB, 0x97, 0xA9, 0x42, 0xE8]

  let file: MappedFile
  let format: PictureFormat

  /// The 3GPP box, which holds a place in a binary form.
  var erasingPlace: [Patch] { boxes(at: ["moov", "udta", "loci"]).map(freeing) }

  var erasingAll: [Patch] {
    let tags = ["udta", "meta"].flatMap {
      boxes(at: ["moov", $0]) + boxes(at: ["moov", "trak", $0])
    }
    let xmp = boxes(at: ["uuid"]).filter {
      file.copy(at: $0.content.lowerBound, count: 8) == Self.xmpBoxID
    }
    return (tags + xmp).map(freeing) + matroskaPatches
  }

  /// As with a length, the first set bit of an ID tells how many bytes it has.
  private var matroskaPatches: [Patch] {
    guard format == .mkv || format == .webm, let segment = file.endOfElement(withLengthAt: 4),
      file.bigEndian(segment, 4) == Container.matroskaSegment, segment + 4 < file.count
    else { return [] }
    var patches: [Patch] = []
    var start = segment + 4 + file[segment + 4].leadingZeroBitCount + 1
    while start < file.count,
      let end = file.endOfElement(withLengthAt: start + file[start].leadingZeroBitCount + 1),
      end <= file.count
    {
      if file.bigEndian(start, 4) == Self.matroskaTags, end - start >= 9 {
        patches.append(
          Patch(
            start..<end, head: Self.matroskaVoid + [UInt8](bigEndian: end - start - 9, size: 7),
            filler: 0))
      }
      start = end
    }
    return patches
  }

  private func boxes(at path: [String]) -> [Box] {
    guard format == .mp4 || format == .mov else { return [] }
    var boxes: [Box] = []
    var ranges = [file.indices]
    for type in path {
      boxes = ranges.flatMap { Box.all(in: $0, of: file) }.filter {
        $0.type == type && $0.content.upperBound <= file.count
      }
      ranges = boxes.map(\.content)
    }
    return boxes
  }

  private func freeing(_ box: Box) -> Patch {
    let longLength = file.copy(at: box.start + 8, count: box.content.lowerBound - box.start - 8)
    return Patch(
      box.start + 4..<box.content.upperBound, head: Array("free".utf8) + longLength, filler: 0)
  }
}
