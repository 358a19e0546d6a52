import Dispatch
import GalleryModel
import GalleryStore
import Likeness
import Posix
import Synchronization

/// One model's vectors, in a file that is searched from end to end. It starts with their width. Each record
/// has a file's key, a scale and a byte for each dimension, and one whose scale is zero is empty. Every
/// call blocks.
package struct VectorFile: Sendable {
  static let greatestWidth: Int = 1024
  /// The length of the file's header and of each record's, which keeps the bytes aligned.
  private static let headLength: Int = 16
  private static let scaleOffset: Int = 8

  private static let sampleSize: Int = 1000

  let path: FilePath

  package init(ofModel id: String, in folder: FilePath) {
    path = folder.appending("vectors-" + id)
  }

  /// The number of whole records.
  private func count() throws -> Int {
    try open()?.count ?? 0
  }

  /// Writes records side by side, and returns once they are on disk.
  package func write(_ vectors: [(file: FileKey, vector: [Float])], from slot: Int) throws {
    guard let width = vectors.first?.vector.count else { return }
    let file = try File(updating: path)
    try file.write(Self.padded(Self.bytes(of: Int64(width))))
    try file.seek(to: Self.offset(of: slot, width: width))
    try file.write(vectors.flatMap { Self.record(of: $0.vector, file: $0.file) })
    try file.sync()
  }

  func erase(_ slots: [Int]) throws {
    guard let (_, width, count) = try open() else { return }
    let file = try File(updating: path)
    for slot in slots where slot < count {
      try file.seek(to: Self.offset(of: slot, width: width))
      try file.write([UInt8](repeating: 0, count: Self.headLength + width))
    }
  }

  /// Nil for a slot that is empty, or beyond the end.
  func vectors(at slots: [Int]) throws -> [[Float]?] {
    try records(at: slots) { $0[Self.headLength...].map { Float(Int8(bitPattern: $0)) }.normalized }
  }

  /// Nil for a slot that is empty, or beyond the end.
  func keys(at slots: [Int]) throws -> [FileKey?] {
    try records(at: slots) {
      FileKey($0.prefix(Self.scaleOffset).reversed().reduce(0) { $0 << 8 | Int64($1) })
    }
  }

  /// It is judged by a sample. Nil if there are no vectors.
  func spread() throws -> Spread? {
    let count = try count()
    let slots = Array(stride(from: 0, to: count, by: 1 + count / Self.sampleSize))
    return Spread(of: try vectors(at: slots).compactMap { $0 })
  }

  /// Lists the files whose dot product with a vector gets a score.
  func scan(with vector: [Float], threads: Int, score: @Sendable (Float) -> Float?) throws
    -> [Ranking.Hit]
  {
    let probe = Probe(vector)
    return try scan(width: vector.count, threads: threads) { bytes, scale in
      score(scale * probe.dot(bytes))
    }
  }

  /// Gives `score` each vector as bytes and their scale, and lists the files that it scores. The file is
  /// shared out among `threads`.
  func scan(width: Int, threads: Int, score: @Sendable (Span<Int8>, Float) -> Float?) throws
    -> [Ranking.Hit]
  {
    guard let (file, storedWidth, count) = try open(), storedWidth == width,
      let mapping = try FileMapping(file)
    else { return [] }

    let length = Self.headLength + width
    let mapped = min(count, (mapping.count - Self.headLength) / length)
    let parts = Mutex([[Ranking.Hit]](repeating: [], count: threads))
    DispatchQueue.concurrentPerform(iterations: threads) { part in
      var hits: [Ranking.Hit] = []
      mapping.read(as: Int8.self) { bytes in
        for slot in (mapped * part / threads)..<(mapped * (part + 1) / threads) {
          let start = Self.offset(of: slot, width: width)
          let scale = Float(bitPattern: Self.number(in: bytes, at: start + Self.scaleOffset))
          let values = bytes.extracting((start + Self.headLength)..<(start + length))
          guard scale > 0, scale < 1,
            let score = score(values, scale)
          else { continue }
          hits.append((FileKey(Self.number(in: bytes, at: start)), score))
        }
      }
      parts.withLock { $0[part] = hits }
    }
    return parts.withLock { Array($0.joined()) }
  }

  private func records<Value>(at slots: [Int], read: ([UInt8]) -> Value) throws -> [Value?] {
    guard let (file, width, count) = try open() else { return slots.map { _ in nil } }
    return try slots.map { slot in
      guard (0..<count).contains(slot) else { return nil }
      try file.seek(to: Self.offset(of: slot, width: width))
      let record = try file.read(upTo: Self.headLength + width)
      return record.dropFirst(Self.headLength).contains { $0 != 0 } ? read(record) : nil
    }
  }

  private func open() throws -> (file: File, width: Int, count: Int)? {
    guard FileSystem.exists(path) else { return nil }
    let file = try File(reading: path)
    let width = try file.read(upTo: 8).reversed().reduce(0) { $0 << 8 | Int($1) }
    guard (1...Self.greatestWidth).contains(width) else { return nil }
    return (file, width, max(try file.size() - Self.headLength, 0) / (Self.headLength + width))
  }

  /// Where a record starts in the file.
  private static func offset(of slot: Int, width: Int) -> Int {
    headLength + slot * (headLength + width)
  }

  private static func record(of vector: [Float], file: FileKey) -> [UInt8] {
    let scale = max(vector.map(abs).max() ?? 0, .leastNormalMagnitude * 127) / 127
    return padded(bytes(of: file.rawValue) + bytes(of: scale.bitPattern))
      + vector.map { UInt8(bitPattern: Int8(($0 / scale).rounded())) }
  }

  private static func padded(_ head: [UInt8]) -> [UInt8] {
    head + repeatElement(0, count: headLength - head.count)
  }

  /// Numbers are little-endian.
  private static func bytes<Number: FixedWidthInteger>(of number: Number) -> [UInt8] {
    stride(from: 0, to: Number.bitWidth, by: 8).map { UInt8(truncatingIfNeeded: number >> $0) }
  }

  private static func number<Number: FixedWidthInteger>(in bytes: Span<Int8>, at start: Int)
    -> Number
  {
    var number: Number = 0
    for index in 0..<(Number.bitWidth / 8) {
      number |= Number(UInt8(bitPattern: bytes[start + index])) &<< (8 * index)
    }
    return number
  }
}
