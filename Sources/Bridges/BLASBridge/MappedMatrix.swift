import Posix

/// Floats that lie row by row in a mapped file. Only the pages that are used take memory.
package struct MappedMatrix {
  package let rows: Int
  package let columns: Int
  let start: UnsafePointer<Float>
  private let file: FileMapping
  private let offset: Int

  /// Nil unless it lies within the file, at an offset that suits a float.
  package init?(rows: Int, columns: Int, in file: FileMapping, at offset: Int) {
    guard let base = file.bytes.baseAddress, (0..<file.count).contains(offset),
      offset.isMultiple(of: MemoryLayout<Float>.size), rows > 0, columns > 0,
      rows <= (file.count - offset) / MemoryLayout<Float>.size / columns
    else { return nil }
    self.rows = rows
    self.columns = columns
    self.file = file
    self.offset = offset
    start = (base + offset).assumingMemoryBound(to: Float.self)
  }

  /// Nil unless the matrix has those rows.
  package func part(rows range: Range<Int>) -> MappedMatrix? {
    guard range.lowerBound >= 0, range.upperBound <= rows else { return nil }
    let skipped = range.lowerBound * columns * MemoryLayout<Float>.size
    return MappedMatrix(rows: range.count, columns: columns, in: file, at: offset + skipped)
  }

  /// A copy of one row, or nil if there is no such row. The kernel maps up to 2 MB around what is read, which
  /// would add up in a large table, so that is released again.
  package func lookUp(row: Int) -> [Float]? {
    defer { file.release(offset..<(offset + rows * columns * MemoryLayout<Float>.size)) }
    return part(rows: row..<(row + 1))?.values
  }

  /// A copy of all the rows.
  package var values: [Float] {
    withExtendedLifetime(file) { Array(UnsafeBufferPointer(start: start, count: rows * columns)) }
  }
}
