import Glibc

/// The signs of a picture's lowest frequencies, which resizing and recompressing hardly change.
package struct PerceptualHash: Codable, Equatable, Sendable {
  /// Pictures whose hashes differ in more bits are not worth comparing.
  private static let greatestDistance: Int = 12

  private static let side: Int = 32
  private static let frequencies: Int = 8
  /// The cosine transform's basis, by frequency and then by pixel. Frequency 0, the mean, is left out.
  private static let basis: [[Float]] = (1...frequencies).map { frequency in
    (0..<side).map { cosf(.pi * Float(frequency) * (Float($0) + 0.5) / Float(side)) }
  }

  package let bits: Int64
  /// The bits of the picture's mirror image.
  package let mirroredBits: Int64

  package init(bits: Int64, mirroredBits: Int64) {
    self.bits = bits
    self.mirroredBits = mirroredBits
  }

  /// A plain border does not count.
  package init(of picture: GreyPicture) {
    let pixels = picture.means(of: picture.content, cells: SIMD2(repeating: Self.side))
    let rows = (0..<Self.side).map { Array(pixels[($0 * Self.side)...].prefix(Self.side)) }
    let columns = Self.basis.map { wave in rows.map { $0.dot(wave) } }
    let amplitudes = columns.map { column in Self.basis.map { column.dot($0) } }
    // Mirroring negates the odd horizontal frequencies.
    let mirrored = amplitudes.enumerated().map { $0.isMultiple(of: 2) ? $1.map(-) : $1 }
    bits = Self.bits(of: Array(amplitudes.joined()))
    mirroredBits = Self.bits(of: Array(mirrored.joined()))
  }

  /// The number of bits that differ, from the other picture or from its mirror image.
  package func distance(to other: PerceptualHash) -> Int {
    min((bits ^ other.bits).nonzeroBitCount, (bits ^ other.mirroredBits).nonzeroBitCount)
  }

  /// The items whose hashes are near enough to be worth comparing, the nearest first.
  package func nearest<Item>(among others: [(Item, PerceptualHash)], limit: Int) -> [Item] {
    let near = others.filter { distance(to: $1) <= Self.greatestDistance }
    return near.sorted { distance(to: $0.1) < distance(to: $1.1) }.prefix(limit).map(\.0)
  }

  private static func bits(of amplitudes: [Float]) -> Int64 {
    let median = amplitudes.sorted()[amplitudes.count / 2]
    return amplitudes.reduce(0) { $0 << 1 | ($1 >= median ? 1 : 0) }
  }
}
