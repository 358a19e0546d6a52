import BLASBridge

// The steps between the matrix products. They are plain loops without calls or branches, which the
// compiler vectorises: with libm's `tanhf` and `expf` they would take as long as the products.
extension Matrix {
  /// GELU in its tanh form, written as x × sigmoid(2u).
  mutating func applyGELU() {
    var cells = values.mutableSpan
    for index in cells.indices {
      let x = cells[index]
      cells[index] = x / (1 + exponential(-1.595_769_1 * (x + 0.044_715 * x * x * x)))
    }
  }

  /// Makes each row the softmax of itself times `scale`.
  mutating func applySoftmax(scale: Float) {
    for row in 0..<rows {
      let range = range(ofRow: row)
      let peak = values.span.extracting(range).greatest()
      update(range) { exponential(($0 - peak) * scale) }
      let factor = 1 / values.span.extracting(range).sum { $0 }
      update(range) { $0 * factor }
    }
  }

  /// Gives each row a mean of 0 and a variance of 1, and then scales and shifts each column.
  mutating func normalizeRows(scale: [Float], shift: [Float], epsilon: Float) {
    let count = Float(columns)
    for row in 0..<rows {
      let range = range(ofRow: row)
      let mean = values.span.extracting(range).sum { $0 } / count
      update(range) { $0 - mean }
      let factor =
        1 / (values.span.extracting(range).sum { $0 * $0 } / count + epsilon).squareRoot()
      var cells = values.mutableSpan
      for column in scale.indices {
        cells[range.lowerBound + column] =
          cells[range.lowerBound + column] * factor * scale[column] + shift[column]
      }
    }
  }

  /// A copy of some columns.
  func part(columns wanted: Range<Int>) -> Matrix {
    var part: [Float] = []
    part.reserveCapacity(rows * wanted.count)
    for row in 0..<rows {
      part += values[(row * columns + wanted.lowerBound)...].prefix(wanted.count)
    }
    return Matrix(columns: wanted.count, values: part)
  }

  /// Matrices of one height, side by side.
  init(joining parts: [Matrix]) {
    var values: [Float] = []
    values.reserveCapacity(parts.reduce(0) { $0 + $1.values.count })
    for row in 0..<parts[0].rows {
      for part in parts {
        values += part.values[part.range(ofRow: row)]
      }
    }
    self.init(columns: values.count / parts[0].rows, values: values)
  }

  func range(ofRow row: Int) -> Range<Int> {
    (row * columns)..<((row + 1) * columns)
  }

  @inline(__always)
  private mutating func update(_ range: Range<Int>, _ transform: (Float) -> Float) {
    var cells = values.mutableSpan
    precondition(
      range.lowerBound >= 0 && range.upperBound <= cells.count, "the range is outside the matrix")
    for index in range {
      cells[index] = transform(cells[index])
    }
  }
}

/// e to the power of x, to about six digits: a power of two, times a polynomial for the rest.
@inline(__always)
private func exponential(_ x: Float) -> Float {
  // Adding 1.5 × 2²³ rounds to a whole number, which then stands in the low bits.
  let rounder: Float = 12_582_912
  let exponent = min(max(x, -40), 40) * 1.442_695
  let rounded = exponent + rounder
  let rest = exponent - (rounded - rounder)
  var sum: Float = 0.001_333_36
  sum = sum * rest + 0.009_618_13
  sum = sum * rest + 0.055_504_11
  sum = sum * rest + 0.240_226_5
  sum = sum * rest + 0.693_147_2
  sum = sum * rest + 1
  return Float(bitPattern: sum.bitPattern &+ rounded.bitPattern &<< 23)
}

extension Span<Float> {
  /// The compiler must not reorder one sum of floats, so four are kept side by side.
  @inline(__always)
  fileprivate func sum(of term: (Float) -> Float) -> Float {
    var sums = SIMD4<Float>.zero
    var index = 0
    while index + 4 <= count {
      sums += SIMD4(
        term(self[index]), term(self[index + 1]), term(self[index + 2]), term(self[index + 3]))
      index += 4
    }
    for rest in index..<count {
      sums.x += term(self[rest])
    }
    return sums.sum()
  }

  fileprivate func greatest() -> Float {
    var greatest = -Float.infinity
    for index in indices {
      greatest = Swift.max(greatest, self[index])
    }
    return greatest
  }
}
