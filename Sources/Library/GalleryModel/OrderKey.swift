/// A place in a sequence: a base-256 fraction, which sorts as its bytes do.
///
/// There is always room between two keys, so a move writes only the rows that move, and a key
/// that an undo step or a trashed picture remembers stays good for ever.
package struct OrderKey: Comparable, Hashable, Sendable {
  /// Keys at the ends are counted off at this length, so appending never makes them grow.
  private static let countingLength: Int = 6

  /// Never ends in zero, so that equal fractions have equal bytes.
  package let bytes: [UInt8]

  package init(bytes: [UInt8]) {
    var trimmed = bytes
    while trimmed.last == 0 { trimmed.removeLast() }
    self.bytes = trimmed
  }

  package static func < (left: OrderKey, right: OrderKey) -> Bool {
    left.bytes.lexicographicallyPrecedes(right.bytes)
  }

  /// `count` rising keys, strictly between two others. Nil is an open end.
  package static func between(_ lower: OrderKey?, _ upper: OrderKey?, count: Int) -> [OrderKey] {
    guard count > 0 else { return [] }
    guard let lower, let upper else {
      let edge = (lower ?? upper ?? OrderKey(bytes: [0x80])).digits(countingLength)
      return (0..<count).map { adding(upper == nil ? $0 + 1 : $0 - count, to: edge) }
    }
    precondition(lower < upper, "the bounds of new keys must rise")
    var length = 0
    var room = 0
    while room <= count {
      room = room * 256 + Int(upper.digit(length)) - Int(lower.digit(length))
      length += 1
    }
    let start = lower.digits(length)
    return (1...count).map { adding($0 * (room / (count + 1)), to: start) }
  }

  /// A key below this one by far less than keys in use are ever apart.
  package var justBefore: OrderKey {
    Self.adding(-1, to: digits(max(bytes.count, Self.countingLength) + 8))
  }

  private func digit(_ index: Int) -> UInt8 { index < bytes.count ? bytes[index] : 0 }

  private func digits(_ length: Int) -> [UInt8] { (0..<length).map(digit) }

  private static func adding(_ amount: Int, to digits: [UInt8]) -> OrderKey {
    var sum = digits
    var carry = amount
    for index in sum.indices.reversed() where carry != 0 {
      carry += Int(sum[index])
      sum[index] = UInt8(truncatingIfNeeded: carry)
      carry >>= 8
    }
    return OrderKey(bytes: sum)
  }
}
