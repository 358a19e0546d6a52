import CBLAS

/// Floats, row by row, whose products OpenBLAS computes.
package struct Matrix {
  package let rows: Int
  package let columns: Int
  /// Its length must stay as it is.
  package var values: [Float]

  package init(columns: Int, values: [Float]) {
    precondition(values.count.isMultiple(of: columns), "the values do not fill their rows")
    rows = values.count / columns
    self.columns = columns
    self.values = values
  }

  /// The product with the transpose of some weights, with `bias` added to each row: a linear layer.
  package func applying(_ weights: MappedMatrix, bias: [Float]) -> Matrix {
    precondition(weights.columns == columns && weights.rows == bias.count, "the shapes differ")
    var result: [Float] = []
    result.reserveCapacity(rows * bias.count)
    for _ in 0..<rows {
      result += bias
    }
    withExtendedLifetime(weights) {
      addProduct(with: weights.start, isTransposed: true, columns: weights.rows, to: &result)
    }
    return Matrix(columns: weights.rows, values: result)
  }

  /// `isTransposed` takes the other matrix's transpose.
  package func multiplied(by other: Matrix, isTransposed: Bool = false) -> Matrix {
    precondition(columns == (isTransposed ? other.columns : other.rows), "the shapes differ")
    let resultColumns = isTransposed ? other.rows : other.columns
    var result = [Float](repeating: 0, count: rows * resultColumns)
    addProduct(with: other.values, isTransposed: isTransposed, columns: resultColumns, to: &result)
    return Matrix(columns: resultColumns, values: result)
  }

  /// Adds a matrix of the same shape.
  package mutating func add(_ other: Matrix) {
    precondition(other.values.count == values.count, "the shapes differ")
    cblas_saxpy(blasint(values.count), 1, other.values, 1, &values, 1)
  }

  private func addProduct(
    with other: UnsafePointer<Float>, isTransposed: Bool, columns resultColumns: Int,
    to result: inout [Float]
  ) {
    cblas_sgemm(
      CblasRowMajor, CblasNoTrans, isTransposed ? CblasTrans : CblasNoTrans, blasint(rows),
      blasint(resultColumns), blasint(columns), 1, values, blasint(columns), other,
      blasint(isTransposed ? columns : resultColumns), 1, &result, blasint(resultColumns))
  }
}
