import CodecBridge
import PixelGeometry

/// Takes an APNG apart into plain PNG files, since libpng reads only the still picture in it.
struct AnimatedPNG {
  /// A rectangle that is drawn over the frame before it.
  struct Patch {
    /// What becomes of the rectangle before the next one is drawn.
    enum Disposal: Int { case stays, cleared, undone }

    let left: Int
    let top: Int
    let size: PixelSize
    let milliseconds: Int
    let disposal: Disposal
    /// Whether its transparent pixels let the earlier ones show.
    let blends: Bool
    fileprivate var data: [Range<Int>] = []
  }

  let size: PixelSize
  private(set) var patches: [Patch] = []

  private let file: MappedFile
  /// The palette and its transparency, as whole chunks.
  private var sharedChunks: [UInt8] = []

  /// Nil for a still picture, and for an animation that breaks the rules. Browsers show that as a
  /// still picture too.
  init?(chunks: [PNGChunk], in file: MappedFile) {
    guard chunks.contains(where: { $0.type == "acTL" }) else { return nil }
    self.file = file
    size = PixelSize(width: file.bigEndian(16, 4), height: file.bigEndian(20, 4))
    for chunk in chunks {
      switch chunk.type {
      case "PLTE", "tRNS":
        sharedChunks += file.copy(at: chunk.offset - 8, count: chunk.length + 12)
      case "fcTL":
        guard let patch = patch(at: chunk.offset) else { return nil }
        patches.append(patch)
      case "IDAT" where !patches.isEmpty, "fdAT" where !patches.isEmpty && chunk.length >= 4:
        // `fdAT` starts with a sequence number.
        let start = chunk.offset + (chunk.type == "fdAT" ? 4 : 0)
        patches[patches.count - 1].data.append(start..<chunk.offset + chunk.length)
      default: break
      }
    }
    guard patches.count > 1, !patches.contains(where: \.data.isEmpty) else { return nil }
  }

  func png(of patch: Patch) -> [UInt8] {
    let size = [UInt8](bigEndian: patch.size.width) + [UInt8](bigEndian: patch.size.height)
    let chunks = [
      PNGChunk.signature, PNGChunk.encode("IHDR", size + file.copy(at: 24, count: 5)), sharedChunks,
      PNGChunk.encode("IDAT", patch.data.flatMap { file.copy(at: $0.lowerBound, count: $0.count) }),
      PNGChunk.encode("IEND", []),
    ]
    return Array(chunks.joined())
  }

  private func patch(at offset: Int) -> Patch? {
    let own = PixelSize(width: file.bigEndian(offset + 4, 4), height: file.bigEndian(offset + 8, 4))
    let (left, top) = (file.bigEndian(offset + 12, 4), file.bigEndian(offset + 16, 4))
    guard own.area > 0, left + own.width <= size.width, top + own.height <= size.height,
      let disposal = Patch.Disposal(rawValue: file.bigEndian(offset + 24, 1))
    else { return nil }
    let denominator = file.bigEndian(offset + 22, 2)
    return Patch(
      left: left, top: top, size: own,
      milliseconds: 1000 * file.bigEndian(offset + 20, 2) / (denominator == 0 ? 100 : denominator),
      disposal: disposal, blends: file.bigEndian(offset + 25, 1) == 1)
  }
}

/// The frame of an APNG as it stands, in RGBA with straight alpha.
struct AnimationCanvas {
  private let width: Int
  private var pixels: [UInt8]

  init(size: PixelSize) {
    width = size.width
    pixels = Array(repeating: 0, count: 4 * size.width * size.height)
  }

  /// Draws a patch's pixels, returns the frame that results, and then disposes of the patch.
  mutating func frame(drawing rgba: [UInt8], as patch: AnimatedPNG.Patch) -> [UInt8] {
    let before = patch.disposal == .undone ? pixels : []
    let length = 4 * patch.size.width
    let starts = (0..<patch.size.height).map { 4 * ((patch.top + $0) * width + patch.left) }
    for (row, start) in starts.enumerated() {
      let source = rgba[row * length..<(row + 1) * length]
      if patch.blends {
        blend(source, at: start)
      } else {
        pixels.replaceSubrange(start..<start + length, with: source)
      }
    }
    let frame = pixels
    switch patch.disposal {
    case .stays: break
    case .undone: pixels = before
    case .cleared:
      for start in starts {
        pixels.replaceSubrange(start..<start + length, with: repeatElement(0, count: length))
      }
    }
    return frame
  }

  private mutating func blend(_ row: ArraySlice<UInt8>, at start: Int) {
    for source in stride(from: row.startIndex, to: row.endIndex, by: 4) where row[source + 3] > 0 {
      let target = start + source - row.startIndex
      let over = 255 * Int(row[source + 3])
      let under = Int(pixels[target + 3]) * (255 - Int(row[source + 3]))
      for band in 0..<3 {
        let sum = Int(row[source + band]) * over + Int(pixels[target + band]) * under
        pixels[target + band] = UInt8(sum / (over + under))
      }
      pixels[target + 3] = UInt8((over + under) / 255)
    }
  }
}
