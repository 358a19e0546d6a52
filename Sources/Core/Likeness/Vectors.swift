extension [Float] {
  /// The vector with a length of 1, or itself if it has none.
  package var normalized: [Float] {
    let length = dot(self).squareRoot()
    return length > 0 ? map { $0 / length } : self
  }

  /// The vector less the mean of its values.
  var centred: [Float] {
    let mean = reduce(0, +) / Float(Swift.max(count, 1))
    return map { $0 - mean }
  }

  /// The other vector must be as long.
  package func dot(_ other: [Float]) -> Float {
    precondition(other.count == count, "the vectors differ in length")
    // The compiler must not reorder one sum of floats, so it vectorises only separate ones.
    var sums = SIMD4<Float>.zero
    var index = 0
    while index + 4 <= count {
      sums += four(from: index) * other.four(from: index)
      index += 4
    }
    return (index..<count).reduce(sums.sum()) { $0 + self[$1] * other[$1] }
  }

  @inline(__always)
  func four(from start: Int) -> SIMD4<Float> {
    SIMD4(self[start], self[start + 1], self[start + 2], self[start + 3])
  }

  package func subtracting(_ other: [Float]) -> [Float] {
    zip(self, other).map(-)
  }
}
