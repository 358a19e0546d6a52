import BLASBridge
import Likeness

/// The half of SigLIP that gives a phrase its vector.
struct TextTower {
  static let endToken: Int = 1
  private static let paddingToken: Int = 0

  private let tokenEmbedding: MappedMatrix
  private let positions: MappedMatrix
  private let encoder: Encoder
  private let finalNorm: LayerNorm
  private let head: Linear

  init(_ file: TensorFile, width: Int) throws {
    tokenEmbedding = try file.matrix("text_model.embeddings.token_embedding.weight", columns: width)
    positions = try file.matrix("text_model.embeddings.position_embedding.weight", columns: width)
    encoder = try Encoder("text_model.encoder", in: file, width: width)
    finalNorm = try LayerNorm("text_model.final_layer_norm", in: file, width: width)
    head = try Linear("text_model.head", in: file, inputs: width, outputs: width)
  }

  /// The number of tokens that it reads, with `endToken`.
  var length: Int { positions.rows }

  /// Nil if the model does not know a token. The padding is attended to, and its last place gives the result.
  func vector(of ids: [Int]) -> [Float]? {
    let padded = ids + repeatElement(Self.paddingToken, count: length - ids.count)
    let rows = padded.compactMap(tokenEmbedding.lookUp)
    guard rows.count == length else { return nil }
    var tokens = Matrix(columns: positions.columns, values: Array(rows.joined()))
    tokens.add(Matrix(columns: positions.columns, values: positions.values))
    let encoded = encoder(tokens)
    let last = Matrix(columns: encoded.columns, values: encoded.values.suffix(encoded.columns))
    return head(finalNorm(last)).values.normalized
  }
}
