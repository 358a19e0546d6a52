import BLASBridge
import DecoderProtocol
import FoundationEssentials
import Posix

/// A safetensors file: the length of a JSON table, the table, and the numbers that it points to.
struct TensorFile {
  /// Every field is optional, since the table's `__metadata__` is no tensor.
  private struct Entry: Decodable {
    enum CodingKeys: String, CodingKey {
      case type = "dtype"
      case shape
      case offsets = "data_offsets"
    }

    let type: String?
    let shape: [Int]?
    let offsets: [Int]?
  }

  private static let lengthBytes: Int = 8
  private static let longestTable: Int = 16 << 20

  let name: String
  private let mapping: FileMapping
  private let entries: [String: Entry]
  private let dataStart: Int

  init(at path: FilePath) throws {
    name = path.description
    let file = try File(reading: path)
    let head = try file.read(upTo: Self.lengthBytes)
    guard !head.starts(with: "version ".utf8) else { throw ModelError.pointerFile(name) }
    guard head.count == Self.lengthBytes, let mapping = try FileMapping(file) else {
      throw ModelError.truncated(name)
    }
    let length = head.reversed().reduce(0) { $0 << 8 | Int($1) }
    guard (2...Self.longestTable).contains(length) else { throw ModelError.notWeights(name) }
    let table = try file.read(upTo: length)
    guard table.count == length else { throw ModelError.truncated(name) }
    do {
      entries = try JSONDecoder().decode([String: Entry].self, from: Data(table))
    } catch {
      throw ModelError.notWeights(name)
    }
    self.mapping = mapping
    dataStart = Self.lengthBytes + length
    let end = entries.values.compactMap { $0.offsets?.max() }.max() ?? 0
    guard end <= mapping.count - dataStart else { throw ModelError.truncated(name) }
  }

  func has(_ tensor: String) -> Bool {
    entries[tensor] != nil
  }

  /// A tensor with its first dimension as the rows and the rest as the columns. A size that is given must fit.
  func matrix(_ tensor: String, rows: Int? = nil, columns: Int? = nil) throws -> MappedMatrix {
    guard let entry = entries[tensor], entry.type == "F32", let offsets = entry.offsets,
      offsets.count == 2,
      offsets[0] >= 0, offsets[0] < offsets[1], let height = entry.shape?.first, height > 0,
      let matrix = MappedMatrix(
        rows: height, columns: (offsets[1] - offsets[0]) / MemoryLayout<Float>.size / height,
        in: mapping,
        at: dataStart + offsets[0]),
      matrix.rows == rows ?? matrix.rows, matrix.columns == columns ?? matrix.columns
    else { throw misfit(tensor) }
    return matrix
  }

  func vector(_ tensor: String, count: Int) throws -> [Float] {
    try matrix(tensor, rows: count, columns: 1).values
  }

  func misfit(_ tensor: String) -> ModelError {
    .otherModel(name, tensor: tensor)
  }
}
