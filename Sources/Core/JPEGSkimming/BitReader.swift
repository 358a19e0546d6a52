/// Reads a scan's bits, in which a zero follows each byte 0xFF. Beyond a marker or the end, it gives zeros.
struct BitReader {
  /// The next `count` bits, from the highest down. Those below them are zero, or the ones that follow.
  private var bits: UInt64 = 0
  private var count: Int = 0
  private var position: Int = 0
  /// How many of the bits so far were zeros that the data does not have.
  private var madeUp: Int = 0

  /// Whether more bits were taken than the data has.
  var hasOverrun: Bool { madeUp > count }

  /// Makes sure of 56 bits, which is enough for any code with its number, or for two leaps. It hardly ever
  /// branches, since a wrong guess costs the processor more than a load.
  @inline(__always) mutating func fill(from data: RawSpan) {
    if position &+ 8 <= data.byteCount {
      let word = UInt64(
        bigEndian: data.unsafeLoadUnaligned(fromByteOffset: position, as: UInt64.self))
      let hasFullByte = (~word &- 0x0101_0101_0101_0101) & word & 0x8080_8080_8080_8080 != 0
      if !hasFullByte {
        bits |= word &>> UInt64(truncatingIfNeeded: count)
        position &+= (63 &- count) &>> 3
        count |= 56
        return
      }
    }
    self = filledByteByByte(from: data)
  }

  /// `length` is from 1 to 32.
  @inline(__always) func peek(_ length: Int) -> Int {
    Int(truncatingIfNeeded: bits &>> UInt64(truncatingIfNeeded: 64 &- length))
  }

  @inline(__always) mutating func skip(_ length: Int) {
    bits &<<= UInt64(truncatingIfNeeded: length)
    count &-= length
  }

  /// A signed number of `size` bits, from 0 to 15, whose lower half stands for the negative ones.
  @inline(__always) mutating func number(ofSize size: Int) -> Int {
    let raw = peek(16) &>> (16 &- size)
    skip(size)
    let half = (1 &<< size) &>> 1
    return raw < half ? raw &- 2 &* half &+ 1 : raw
  }

  /// Goes past a restart marker. False unless it comes right after the bits that were taken.
  mutating func restart(expecting number: Int, in data: RawSpan) -> Bool {
    guard (0..<8).contains(count - madeUp), Self.byte(at: position, in: data) == 0xFF,
      Self.byte(at: position + 1, in: data) == UInt8(0xD0 + number % 8)
    else { return false }
    self = BitReader(position: position + 2)
    return true
  }

  /// It returns a copy, so that the caller's reader can stay in registers.
  @inline(never) private func filledByteByByte(from data: RawSpan) -> BitReader {
    var reader = self
    while reader.count < 56 {
      let byte = Self.byte(at: reader.position, in: data)
      if let byte, byte != 0xFF || Self.byte(at: reader.position + 1, in: data) == 0 {
        reader.bits |= UInt64(byte) << UInt64(56 - reader.count)
        reader.position += byte == 0xFF ? 2 : 1
      } else {
        reader.madeUp += 8
      }
      reader.count += 8
    }
    return reader
  }

  private static func byte(at position: Int, in data: RawSpan) -> UInt8? {
    position < data.byteCount ? data.unsafeLoad(fromByteOffset: position, as: UInt8.self) : nil
  }
}

extension BitReader {
  private init(position: Int) {
    self.position = position
  }
}
