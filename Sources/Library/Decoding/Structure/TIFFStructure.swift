import CodecBridge

/// The directories of a TIFF file. They tell its pages from its previews, and sensor data from a plain
/// picture: DNG, NEF, ARW, PEF and their kin are TIFF files whose first picture is only a preview.
struct TIFFStructure {
  private enum Tag: Int {
    case subfileType = 254
    case compression = 259
    case photometric = 262
    case make = 271
    case stripOffsets = 273
    case stripLengths = 279
    case tileOffsets = 324
    case tileLengths = 325
    case subdirectories = 330
    case patternSize = 33421
    case pattern = 33422
    case dngVersion = 50706
  }

  /// Each tag's first and last few values.
  private typealias Directory = [Tag: [Int]]

  /// The most entries that are read, in all directories together.
  private static let entryLimit: Int = 200_000
  /// A colour filter array, and linear raw.
  private static let rawPhotometrics: Set<Int> = [32803, 34892]
  /// The private compression schemes of Sony, Epson, Samsung, Nikon, Kodak and Pentax.
  private static let rawCompressions: Set<Int> = [32767, 32769, 32770, 32772, 34713, 65000, 65535]

  private let file: MappedFile
  /// Four bytes, or eight in a BigTIFF.
  private let offsetSize: Int
  private var seen: Set<Int> = [0]
  private var entriesLeft: Int = entryLimit
  private var mainDirectories: [Directory] = []
  private var subdirectories: [Directory] = []

  init(_ file: MappedFile) {
    self.file = file
    offsetSize = file.copy(at: 2, count: 2).contains(43) ? 8 : 4
    guard [0x4949, 0x4D4D].contains(file.bigEndian(0, 2)) else { return }
    mainDirectories = chain(from: number(at: offsetSize, size: offsetSize))
    for offset in mainDirectories.flatMap({ $0[.subdirectories] ?? [] }) {
      subdirectories += chain(from: offset)
    }
  }

  var isCameraRaw: Bool {
    (mainDirectories + subdirectories).contains {
      $0[.patternSize] != nil || $0[.pattern] != nil || $0[.dngVersion] != nil
        || !Self.rawPhotometrics.isDisjoint(with: $0[.photometric] ?? [])
        || !Self.rawCompressions.isDisjoint(with: $0[.compression] ?? [])
    }
  }

  /// Whether the file names a camera, and starts with a smaller copy of some other picture.
  var startsWithCameraPreview: Bool {
    mainDirectories.first.map { $0[.make] != nil && !Self.isPage($0) } ?? false
  }

  /// The indices of the directories that are pages, and no previews or masks.
  var pages: [Int] {
    let pages = mainDirectories.indices.filter { Self.isPage(mainDirectories[$0]) }
    return pages.isEmpty ? [0] : pages
  }

  /// Where the last strip or tile ends.
  var endOfPixels: Int {
    (mainDirectories + subdirectories).flatMap { directory in
      let strips = zip(directory[.stripOffsets] ?? [], directory[.stripLengths] ?? [])
      let tiles = zip(directory[.tileOffsets] ?? [], directory[.tileLengths] ?? [])
      return strips.map(+) + tiles.map(+)
    }.max() ?? 0
  }

  private static func isPage(_ directory: Directory) -> Bool {
    let previewOrMask = 0b101
    return (directory[.subfileType]?.first ?? 0) & previewOrMask == 0
  }

  private mutating func chain(from first: Int) -> [Directory] {
    let countSize = offsetSize == 8 ? 8 : 2
    let entrySize = 4 + 2 * offsetSize
    var directories: [Directory] = []
    var offset = first
    while offset < file.count, seen.insert(offset).inserted {
      let count = number(at: offset, size: countSize)
      guard count < entriesLeft else { break }
      entriesLeft -= count + 1
      let end = offset + countSize + count * entrySize
      var directory: Directory = [:]
      for entry in stride(from: offset + countSize, to: min(end, file.count), by: entrySize) {
        if let tag = Tag(rawValue: number(at: entry, size: 2)) {
          directory[tag] = values(of: entry)
        }
      }
      directories.append(directory)
      offset = number(at: end, size: offsetSize)
    }
    return directories
  }

  private func values(of entry: Int) -> [Int] {
    let size = [3: 2, 4: 4, 13: 4, 16: 8, 18: 8][number(at: entry + 2, size: 2)] ?? 1
    let count = number(at: entry + 4, size: offsetSize)
    let field = entry + 4 + offsetSize
    let start = size * count <= offsetSize ? field : number(at: field, size: offsetSize)
    let indices = Array((0..<count).prefix(8)) + (0..<count).dropFirst(8).suffix(8)
    return indices.map { number(at: start + size * $0, size: size) }
  }

  /// An unsigned number in the file's byte order.
  private func number(at offset: Int, size: Int) -> Int {
    file.first == UInt8(ascii: "I") ? file.littleEndian(offset, size) : file.bigEndian(offset, size)
  }
}
