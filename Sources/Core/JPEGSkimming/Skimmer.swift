/// Makes a picture of an eighth of a JPEG's size, with one pixel for each block.
///
/// That needs little more than each block's average, yet libjpeg spends nearly all its time on decoding the other
/// coefficients one by one. The result is libjpeg's, to within rounding. Like libjpeg it reads every code, so a
/// file that is skimmed is whole.
package struct Skimmer {
  package let width: Int
  package let height: Int
  private let scan: Scan
  private var luma: BlockReader
  private var blue: BlockReader
  private var red: BlockReader

  package init(_ scan: Scan) {
    self.scan = scan
    width = (scan.width + 7) / 8
    height = (scan.height + 7) / 8
    luma = BlockReader(scan.components[0])
    blue = BlockReader(scan.components[1])
    red = BlockReader(scan.components[2])
  }

  /// Rows of RGB. `data` starts after the scan's header. Nil if anything is irregular, which libjpeg should then judge.
  package mutating func pixels(in data: RawSpan) -> [UInt8]? {
    let (across, down) = scan.sampling
    var pixels = [UInt8](repeating: 0, count: 3 * width * height)
    var bits = BitReader()
    var unit = 0
    for top in stride(from: 0, to: height, by: down) {
      for left in stride(from: 0, to: width, by: across) {
        guard startUnit(unit, &bits, in: data), let colors = try? readUnit(&bits, in: data),
          !bits.hasOverrun
        else { return nil }
        for y in top..<min(top + down, height) {
          for x in left..<min(left + across, width) {
            let (place, start) = ((y - top) * across + x - left, 3 * (y * width + x))
            pixels[start] = Self.byte(colors.red[place])
            pixels[start + 1] = Self.byte(colors.green[place])
            pixels[start + 2] = Self.byte(colors.blue[place])
          }
        }
        unit += 1
      }
    }
    return pixels
  }

  /// False if a restart marker is due, and is not there.
  @inline(__always) private mutating func startUnit(
    _ unit: Int, _ bits: inout BitReader, in data: RawSpan
  ) -> Bool {
    guard scan.restartInterval > 0, unit > 0, unit.isMultiple(of: scan.restartInterval) else {
      return true
    }
    (luma.lastAverage, blue.lastAverage, red.lastAverage) = (0, 0, 0)
    return bits.restart(expecting: unit / scan.restartInterval - 1, in: data)
  }

  /// The up to four pixels of one block of chroma, row by row.
  @inline(__always) private mutating func readUnit(_ bits: inout BitReader, in data: RawSpan)
    throws(BlockReader.WrongCode)
    -> (red: SIMD4<Float>, green: SIMD4<Float>, blue: SIMD4<Float>)
  {
    let count = scan.sampling.across * scan.sampling.down
    var averages = SIMD4<Float>.zero
    for place in 0..<count { averages[place] = try luma.average(&bits, in: data) }
    // Chroma that is halved both ways gets its full resolution back, as in libjpeg.
    let cb = Self.limited(
      try count == 4
        ? blue.quarters(&bits, in: data) : SIMD4(repeating: blue.average(&bits, in: data)))
    let cr = Self.limited(
      try count == 4
        ? red.quarters(&bits, in: data) : SIMD4(repeating: red.average(&bits, in: data)))
    let y = Self.limited(averages) + 128
    return (y + 1.402 * cr, y - 0.344136 * cb - 0.714136 * cr, y + 1.772 * cb)
  }

  @inline(__always) private static func limited(_ samples: SIMD4<Float>) -> SIMD4<Float> {
    samples.replacing(with: -128, where: samples .< -128).replacing(
      with: 127, where: samples .> 127)
  }

  @inline(__always) private static func byte(_ sample: Float) -> UInt8 {
    UInt8(clamping: Int(sample + 0.5))
  }
}
