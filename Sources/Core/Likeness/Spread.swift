/// How a library's vectors lie: their mean, and how much each dimension varies. Likeness is the cosine of
/// two vectors in those terms, since all photographs have much in common and a few dimensions would drown the rest.
package struct Spread: Sendable {
  /// So many ordinary vectors are imagined beside the sample, or two pictures would always be opposites.
  private static let priorCount: Float = 4

  private let mean: [Float]
  /// One over each dimension's standard deviation.
  private let weights: [Float]

  /// Nil for an empty sample.
  package init?(of sample: [[Float]]) {
    guard let zero = sample.first?.map({ _ in Float(0) }) else { return nil }
    let count = Float(sample.count) + Self.priorCount
    let mean = sample.reduce(zero) { zip($0, $1).map(+) }.map { $0 / count }
    let squares = sample.reduce(zero) { zip($0, $1.subtracting(mean)).map { $0 + $1 * $1 } }
    let usual = max(squares.reduce(0, +) / Float(squares.count * sample.count), 1e-9)
    self.mean = mean
    weights = squares.map { 1 / (($0 + Self.priorCount * usual) / count).squareRoot() }
  }

  package var width: Int { mean.count }

  /// The dot product of two such vectors is their likeness.
  package func standardized(_ vector: [Float]) -> [Float] {
    zip(vector.subtracting(mean), weights).map(*).normalized
  }

  /// The likeness of a vector that is `standardized` to one that is stored as bytes times a scale.
  package func likeness(of example: [Float], to bytes: Span<Int8>, scale: Float) -> Float {
    var (products, squares) = (SIMD4<Float>.zero, SIMD4<Float>.zero)
    for start in stride(from: 0, to: width - 3, by: 4) {
      let stored = SIMD4<Float>(
        SIMD4(bytes[start], bytes[start + 1], bytes[start + 2], bytes[start + 3]))
      let values = (stored * scale - mean.four(from: start)) * weights.four(from: start)
      products += values * example.four(from: start)
      squares += values * values
    }
    return products.sum() / max(squares.sum(), 1e-9).squareRoot()
  }
}
