/// A place in a sequence: a base-256 fraction, which sorts as its bytes do.
///
/// There is always room between two keys, so a move writes only the rows that move, and a key
/// that an undo step or a trashed picture remembers stays good for ever.
package struct OrderKey: Comparable, Hashable, Sendable {
  /// Keys at the ends are counted off at this length, so appending never makes them grow.
  private static let countingLength: Int = 6

  private static let headLength: Int = 8

  /// The first bytes, as a number. Nearly all keys fit here, and so need no memory of their own.
  private let head: UInt64
  /// The rest. It never ends in zero, so that equal fractions are equal keys.
  private let tail: [UInt8]

  package init(bytes: [UInt8]) {
    head = (0..<Self.headLength).reduce(0) { $0 << 8 | UInt64($1 < bytes.count ? bytes[$1] : 0) }
    var rest = bytes.dropFirst(Self.headLength)
    while rest.last == 0 { rest.removeLast() }
    tail = rest.isEmpty ? [] : Array(rest)
  }

  /// Never ends in zero, so that equal fractions have equal bytes.
  package var bytes: [UInt8] {
    digits(
      tail.isEmpty ? Self.headLength - head.trailingZeroBitCount / 8 : Self.headLength + tail.count)
  }

  package static func < (left: OrderKey, right: OrderKey) -> Bool {
    left.head == right.head
      ? left.tail.lexicographicallyPrecedes(right.tail) : left.head < right.head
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

  private func digit(_ index: Int) -> UInt8 {
    guard index >= Self.headLength else {
      return UInt8(truncatingIfNeeded: head >> (56 - 8 * index))
    }
    return index - Self.headLength < tail.count ? tail[index - Self.headLength] : 0
  }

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
