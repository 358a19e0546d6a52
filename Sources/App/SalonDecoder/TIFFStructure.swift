/// Looks through a TIFF file's directories for sensor data. DNG, NEF, ARW, PEF and their kin are
/// TIFF files whose first picture is only a small preview.
///
/// libvips takes such a file for a plain TIFF, so it would show the preview or report damage. Salon
/// only needs to refuse these files by their right name, which is too little to link LibRaw for.
struct TIFFStructure<Bytes: RandomAccessCollection<UInt8>> where Bytes.Index == Int {
  private let directoryLimit: Int = 64
  private let compressionTag: Int = 259
  private let photometricTag: Int = 262
  private let subDirectoriesTag: Int = 330
  /// `CFARepeatPatternDim`, `CFAPattern` and `DNGVersion`.
  private let rawTags: Set<Int> = [33421, 33422, 50706]
  /// A colour filter array, and linear raw.
  private let rawPhotometrics: Set<Int> = [32803, 34892]
  /// The private compression schemes of Sony, Epson, Samsung, Nikon, Kodak and Pentax.
  private let rawCompressions: Set<Int> = [32767, 32769, 32770, 32772, 34713, 65000, 65535]

  private let bytes: Bytes

  init(bytes: Bytes) {
    self.bytes = bytes
  }

  var isCameraRaw: Bool {
    guard number(at: 2, size: 2) == 42, let first = number(at: 4, size: 4) else { return false }
    var waiting: [Int] = [first]
    var seen: Set<Int> = [0]
    while let directory = waiting.popLast(), seen.count < directoryLimit {
      guard seen.insert(directory).inserted, let count = number(at: directory, size: 2) else {
        continue
      }
      for entry in (0..<count).map({ directory + 2 + 12 * $0 }) {
        guard let tag = number(at: entry, size: 2) else { break }
        if isRaw(tag: tag, entry: entry) { return true }
        if tag == subDirectoriesTag { waiting += values(of: entry) }
      }
      if let next = number(at: directory + 2 + 12 * count, size: 4) { waiting.append(next) }
    }
    return false
  }

  private func isRaw(tag: Int, entry: Int) -> Bool {
    switch tag {
    case photometricTag: !rawPhotometrics.isDisjoint(with: values(of: entry))
    case compressionTag: !rawCompressions.isDisjoint(with: values(of: entry))
    default: rawTags.contains(tag)
    }
  }

  /// The first few values of an entry of shorts or longs.
  private func values(of entry: Int) -> [Int] {
    guard let type = number(at: entry + 2, size: 2), let count = number(at: entry + 4, size: 4)
    else { return [] }
    let size: Int = type == 3 ? 2 : 4
    guard let start = size * count <= 4 ? entry + 8 : number(at: entry + 8, size: 4) else {
      return []
    }
    return (0..<min(count, 16)).compactMap { number(at: start + size * $0, size: size) }
  }

  /// An unsigned number in the file's byte order. Nil past the end of the file.
  private func number(at offset: Int, size: Int) -> Int? {
    guard offset + size <= bytes.count else { return nil }
    let field: [UInt8] = Array(bytes[offset..<offset + size])
    return (bytes[0] == UInt8(ascii: "I") ? field.reversed() : field).reduce(0) {
      $0 << 8 | Int($1)
    }
  }
}
