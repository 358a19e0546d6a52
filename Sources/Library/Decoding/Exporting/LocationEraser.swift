import CodecBridge
import DecoderProtocol
import GalleryModel

/// Finds the GPS positions in a file of any format, and gives patches that blank them. Nothing moves, so
/// every offset in the file stays right. It searches for the positions themselves, since a RAW file or a
/// phone's photo can hold further files with copies of their own.
struct LocationEraser {
  private static let space: UInt8 = UInt8(ascii: " ")
  /// A Matroska file has its tags within this many bytes of an end.
  private static let matroskaReach: Int = 1 << 20

  let file: MappedFile
  let format: PictureFormat

  var patches: [Patch] {
    regions.flatMap { exifPatches(in: $0) + xmpPatches(in: $0) + coordinatePatches(in: $0) }
      + VideoTags(file: file, format: format).erasingPlace
  }

  /// All of a picture, and what is not the stream of a video.
  private var regions: [Range<Int>] {
    switch format {
    case .mp4, .mov: Box.all(in: file.indices, of: file).filter { $0.type != "mdat" }.map(\.content)
    case .mkv, .webm:
      [file.indices.prefix(Self.matroskaReach), file.indices.suffix(Self.matroskaReach)]
    default: [file.indices]
    }
  }

  /// Some RAW formats start as TIFF does, but with a number of their own. Canon's CR3 has a box for GPS.
  private func exifPatches(in region: Range<Int>) -> [Patch] {
    let headers = Set([0] + ["II*\0", "MM\0*"].flatMap { file.offsets(of: $0, in: region) })
    return headers.flatMap { start in
      let directory = GPSDirectory(
        in: file, tiffStart: start, isFirst: file.fourLetters(at: start - 4) == "CMT4")
      return directory?.ranges.map { Patch($0, filler: 0) } ?? []
    }
  }

  /// Properties such as `exif:GPSLatitude` and `drone-dji:GpsLatitude`, as attributes or as elements.
  private func xmpPatches(in region: Range<Int>) -> [Patch] {
    func isInName(_ byte: UInt8) -> Bool {
      byte == UInt8(ascii: "-") || Character(Unicode.Scalar(byte)).isASCIIWordPart
    }
    let colons = [":GPSL", ":GPSAlt", ":GPSDest", ":GpsL"].flatMap {
      file.offsets(of: $0, in: region)
    }
    return colons.compactMap { colon in
      let before = file.copy(at: max(colon - 16, 0), count: min(colon, 16))
      let start = colon - before.reversed().prefix(while: isInName).count
      let nameEnd = colon + 1 + file.copy(at: colon + 1, count: 32).prefix(while: isInName).count
      let name = String(decoding: file.copy(at: start, count: nameEnd - start), as: UTF8.self)
      let rest = file.copy(at: nameEnd, count: 256)
      if rest.starts(with: "=\"".utf8) || rest.starts(with: "='".utf8) {
        return rest[2...].firstIndex(of: rest[1]).map {
          Patch(start..<nameEnd + $0 + 1, filler: Self.space)
        }
      }
      guard start > 0, file[start - 1] == UInt8(ascii: "<") else { return nil }
      return rest.firstRange(of: "</\(name)>".utf8).map {
        Patch(start - 1..<nameEnd + $0.upperBound, filler: Self.space)
      }
    }
  }

  /// A video's position in the form of ISO 6709, such as `+51.5-000.1/`, which follows one of these keys.
  private func coordinatePatches(in region: Range<Int>) -> [Patch] {
    let copyrightSign = 0xA9
    let keys =
      file.offsets(of: "xyz", in: region).filter { file.bigEndian($0 - 1, 1) == copyrightSign }
      + ["location", "LOCATION"].flatMap { file.offsets(of: $0, in: region) }
    return keys.flatMap { key in
      let runs: [ArraySlice<UInt8>] = file.copy(at: key, count: 8192).split {
        !"+-.0123456789/".utf8.contains($0)
      }
      return runs.filter { $0.count >= 10 }.compactMap { run -> Patch? in
        let text = String(decoding: run, as: UTF8.self)
        guard let found = text.firstRange(of: /[+-]\d+\.\d+[+-]\d+\.\d[-+\d.\/]*/) else {
          return nil
        }
        let start = key + run.startIndex + text[..<found.lowerBound].count
        return Patch(start..<start + text[found].count, filler: Self.space)
      }
    }
  }
}

extension Character {
  fileprivate var isASCIIWordPart: Bool { isASCII && (isLetter || isNumber) }
}
