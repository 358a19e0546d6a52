import CodecBridge
import DecoderProtocol
import GalleryModel
import PixelGeometry

/// Reads a file's outer structure, to check what its codec does not check or checks too late: some
/// codecs fill a truncated file with black, and some allocate the claimed size along with the header.
struct Container {

  /// The ID of the element that holds all of a Matroska file but its header.
  static let matroskaSegment: Int = 0x1853_8067

  let format: PictureFormat
  let file: MappedFile

  /// The size that the header states. Nil for formats whose codecs can be asked for it safely.
  var claimedSize: PixelSize? {
    switch format {
    case .png: PixelSize(width: file.bigEndian(16, 4), height: file.bigEndian(20, 4))
    case .gif: PixelSize(width: file.littleEndian(6, 2), height: file.littleEndian(8, 2))
    case .webp where file.fourLetters(at: 12) == "VP8X":
      PixelSize(width: file.littleEndian(24, 3) + 1, height: file.littleEndian(27, 3) + 1)
    case .avif, .heic: largestExtent
    default: nil
    }
  }

  /// False if the file ends before its own structure does. Trailing bytes are allowed.
  var isComplete: Bool {
    switch format {
    case .png: PNGChunk.all(in: file).contains { $0.type == "IEND" }
    case .gif: gifIsComplete
    case .webp: file.littleEndian(4, 4) + 8 <= file.count + 1
    case .avif, .heic, .mp4, .mov: boxesAreComplete
    case .webm, .mkv: matroskaIsComplete
    default: true
    }
  }

  /// Whether a RAW file seems to end before its sensor data does. Some cameras state wrong lengths,
  /// so this is no proof.
  var rawSeemsCut: Bool {
    if file.fourLetters(at: 4) == "ftyp" { return !boxesAreComplete }
    if file.fourLetters(at: 0) == "FUJI" {
      return file.bigEndian(100, 4) + file.bigEndian(104, 4) > file.count
    }
    return TIFFStructure(file).endOfPixels > file.count
  }

  /// The largest size in a HEIF file. Each of its pictures has an `ispe` box of 20 bytes, near the start.
  private var largestExtent: PixelSize? {
    file.copy(at: 0, count: FileSignature.headLength).ranges(of: "\0\0\0\u{14}ispe".utf8)
      .map {
        PixelSize(
          width: file.bigEndian($0.upperBound + 4, 4), height: file.bigEndian($0.upperBound + 8, 4))
      }
      .max { $0.area < $1.area }
  }

  /// Some programs leave out the trailer, so a GIF is complete if its last frame is.
  private var gifIsComplete: Bool {
    func paletteLength(flagsAt offset: Int) -> Int {
      let flags = file.bigEndian(offset, 1)
      return flags & 0x80 == 0 ? 0 : 3 << ((flags & 7) + 1)
    }
    var offset: Int = 13 + paletteLength(flagsAt: 10)
    while offset < file.count, [0x21, 0x2C].contains(file[offset]) {
      let isExtension = file[offset] == 0x21
      offset += isExtension ? 2 : 11 + paletteLength(flagsAt: offset + 9)
      while offset < file.count, file[offset] != 0 { offset += Int(file[offset]) + 1 }
      offset += 1
    }
    return offset <= file.count
  }

  /// An ISO media file is incomplete only if it ends inside a box that holds pictures or their index.
  private var boxesAreComplete: Bool {
    !Box.all(in: file.indices, of: file).contains {
      $0.content.upperBound > file.count && ["mdat", "meta", "moov"].contains($0.type)
    }
  }

  /// The EBML header is followed by the segment, whose length a live recording leaves unknown.
  private var matroskaIsComplete: Bool {
    guard let headerEnd = file.endOfElement(withLengthAt: 4) else { return true }
    guard file.bigEndian(headerEnd, 4) == Self.matroskaSegment else {
      return headerEnd + 4 <= file.count
    }
    return file.endOfElement(withLengthAt: headerEnd + 4) ?? 0 <= file.count
  }

}
