import Glibc

/// Reads the blocks of one component, and gives only their averages, centred on zero.
struct BlockReader {
  /// The bits are no code of the table.
  struct WrongCode: Error {}

  /// The frequencies of each coefficient, in the file's order: zigzag from the top left.
  private static let frequencies: [(across: Int, down: Int)] = (0..<15).flatMap { sum in
    let diagonal = (max(sum - 7, 0)...min(sum, 7)).map { (across: $0, down: sum - $0) }
    return sum.isMultiple(of: 2) ? diagonal : diagonal.reversed()
  }

  /// Each block's average is stored as its difference from the last.
  var lastAverage: Int = 0
  private let dc: HuffmanTable
  private let ac: HuffmanTable
  private let leaps: [HuffmanTable.Leap]
  /// What each coefficient adds to the four quarters of a block, row by row.
  private let weights: [SIMD4<Float>]

  init(_ component: Scan.Component) {
    dc = HuffmanTable(component.dc)
    ac = HuffmanTable(component.ac)
    leaps = ac.leaps
    weights = Self.frequencies.map { across, down in
      let (x, y) = (Self.halves(ofFrequency: across), Self.halves(ofFrequency: down))
      let step = Float(component.steps[8 * down + across])
      return SIMD4(lowHalf: x * y[0], highHalf: x * y[1]) * step / 8
    }
  }

  /// It passes over the other coefficients several at a time, but still meets every code.
  @inline(__always) mutating func average(_ bits: inout BitReader, in data: RawSpan)
    throws(WrongCode) -> Float
  {
    let average = try firstCoefficient(&bits, in: data) * weights[0][0]
    var index = 1
    while index < 64 {
      bits.fill(from: data)
      if leap(&bits, from: &index) {
        _ = leap(&bits, from: &index)
      } else {
        let entry = ac.entry(for: bits)
        guard entry.length != 0 else { throw WrongCode() }
        bits.skip(Int(entry.length) &+ entry.size)
        index &+= entry.endsBlock ? 64 : entry.zeros &+ 1
      }
    }
    return average
  }

  /// The averages of the block's four quarters, row by row.
  @inline(__always) mutating func quarters(_ bits: inout BitReader, in data: RawSpan)
    throws(WrongCode) -> SIMD4<Float>
  {
    var quarters = try firstCoefficient(&bits, in: data) * weights[0]
    var index = 1
    while index < 64 {
      bits.fill(from: data)
      let entry = ac.entry(for: bits)
      guard entry.length != 0 else { throw WrongCode() }
      bits.skip(Int(entry.length))
      if entry.endsBlock { break }
      index &+= entry.zeros
      quarters += Float(bits.number(ofSize: entry.size)) * weights[min(index, 63)]
      index &+= 1
    }
    return quarters
  }

  /// False, and does nothing, if the next code is a long one or the block would end on the way.
  @inline(__always) private func leap(_ bits: inout BitReader, from index: inout Int) -> Bool {
    let leap = leaps[bits.peek(HuffmanTable.window)]
    guard index &+ Int(leap.lead) < 64 else { return false }
    bits.skip(Int(leap.length))
    index &+= Int(leap.advance)
    return true
  }

  @inline(__always) private mutating func firstCoefficient(
    _ bits: inout BitReader, in data: RawSpan
  ) throws(WrongCode) -> Float {
    bits.fill(from: data)
    let entry = dc.entry(for: bits)
    guard entry.length != 0 else { throw WrongCode() }
    bits.skip(Int(entry.length))
    lastAverage &+= bits.number(ofSize: entry.size)
    return Float(lastAverage)
  }

  /// The average of a cosine over the first four of a block's eight pixels, and over the last four.
  private static func halves(ofFrequency frequency: Int) -> SIMD2<Float> {
    guard frequency > 0 else { return .one }
    var sums = SIMD2<Float>.zero
    for pixel in 0..<8 { sums[pixel / 4] += cosf(Float((2 * pixel + 1) * frequency) * .pi / 16) }
    return sums * Float(2).squareRoot() / 4
  }
}
