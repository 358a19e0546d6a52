/// A Huffman code, to be looked up by the bits that come next.
struct HuffmanTable {
  struct Entry {
    /// The code's bits, or zero if the bits begin no code.
    var length: UInt8 = 0
    /// The zeros that a coefficient follows, and below them the bits of its number.
    var symbol: UInt8 = 0

    var size: Int { Int(symbol & 15) }
    var zeros: Int { Int(symbol >> 4) }
    var endsBlock: Bool { size == 0 && zeros != 15 }
  }

  /// All the coefficients whose codes lie within `window` bits.
  struct Leap {
    /// Their bits with their numbers.
    var length: UInt8 = 0
    /// How far they go in the block. The end of a block goes beyond any.
    var advance: UInt8 = 0
    /// How far they go without the last. It is beyond any block if there is not even one.
    var lead: UInt16 = 64
  }

  /// The tables of this many bits fit in the processor's first cache.
  static let window: Int = 11

  /// By the next `window` bits.
  private(set) var short: [Entry] = Array(repeating: Entry(), count: 1 << window)
  /// The longer codes in rising order, each with the first 16 bits that lie beyond it.
  private var long: [(end: Int, entry: Entry)] = []

  init(_ code: Scan.Code) {
    var symbols = code.symbols[...]
    var end = 0
    for (length, count) in zip(1...16, code.counts) {
      for symbol in symbols.prefix(Int(count)) {
        let (start, entry) = (end, Entry(length: UInt8(length), symbol: symbol))
        end = min(end + 1 << (16 - length), 1 << 16)
        if length > Self.window {
          long.append((end, entry))
        } else {
          for index in start >> (16 - Self.window)..<end >> (16 - Self.window) {
            short[index] = entry
          }
        }
      }
      symbols = symbols.dropFirst(Int(count))
    }
  }

  /// By the next `window` bits.
  var leaps: [Leap] { short.indices.map(leap) }

  @inline(__always) func entry(for reader: BitReader) -> Entry {
    let entry = short[reader.peek(Self.window)]
    return entry.length != 0 ? entry : longEntry(for: reader.peek(16))
  }

  @inline(never) private func longEntry(for bits: Int) -> Entry {
    long.first { bits < $0.end }?.entry ?? Entry()
  }

  private func leap(for bits: Int) -> Leap {
    var leap = Leap()
    while leap.length < Self.window, leap.advance < 64 {
      let entry = short[(bits << Int(leap.length)) % short.count]
      guard entry.length != 0, leap.length + entry.length <= Self.window else { break }
      leap.lead = UInt16(leap.advance)
      leap.advance += entry.endsBlock ? 64 : UInt8(entry.zeros + 1)
      leap.length += entry.length + UInt8(entry.size)
    }
    return leap
  }
}
