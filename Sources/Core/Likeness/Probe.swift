/// A vector of at most unit length, as whole numbers, for quick products with many vectors of bytes.
package struct Probe: Sendable {
  /// The sum of a thousand products stays within 32 bits.
  private static let scale: Float = 8192

  private let values: [Int16]

  package init(_ vector: [Float]) {
    values = vector.map { Int16(min(max($0, -1), 1) * Self.scale) }
  }

  package func dot(_ bytes: Span<Int8>) -> Float {
    let own = values.span
    precondition(own.count == bytes.count, "the vectors differ in length")
    var sum: Int32 = 0
    for index in own.indices {
      sum &+= Int32(own[index]) &* Int32(bytes[index])
    }
    return Float(sum) / Self.scale
  }
}
