import BLASBridge
import Likeness

/// The half of SigLIP that gives a picture its vector.
struct VisionTower {
  /// The wider models of the family have heads of another width.
  private static let greatestWidth: Int = 1024

  let width: Int
  private let patchSide: Int
  private let patchEmbedding: Linear
  private let positions: MappedMatrix
  private let encoder: Encoder
  private let finalNorm: LayerNorm
  /// The head pools the tokens by letting this one learned token attend to them.
  private let probe: Matrix
  private let pooling: Attention
  private let headNorm: LayerNorm
  private let headPerceptron: Perceptron

  init(_ file: TensorFile) throws {
    let patches = "vision_model.embeddings.patch_embedding"
    patchEmbedding = try Linear(patches, in: file, inputs: nil, outputs: nil)
    let inputs = patchEmbedding.weights.columns
    width = patchEmbedding.bias.count
    patchSide = Int((Double(inputs) / 3).squareRoot())
    guard 3 * patchSide * patchSide == inputs, Miniature.side.isMultiple(of: patchSide),
      width.isMultiple(of: Attention.headWidth), width <= Self.greatestWidth
    else { throw file.misfit(patches + ".weight") }

    let across = Miniature.side / patchSide
    positions = try file.matrix(
      "vision_model.embeddings.position_embedding.weight", rows: across * across, columns: width)
    encoder = try Encoder("vision_model.encoder", in: file, width: width)
    finalNorm = try LayerNorm("vision_model.post_layernorm", in: file, width: width)
    probe = Matrix(
      columns: width,
      values: try file.matrix("vision_model.head.probe", rows: 1, columns: width).values)
    pooling = try Attention(stacked: "vision_model.head.attention", in: file, width: width)
    headNorm = try LayerNorm("vision_model.head.layernorm", in: file, width: width)
    headPerceptron = try Perceptron("vision_model.head.mlp", in: file, width: width)
  }

  /// `rgb` must be a `Miniature`'s.
  func vector(of rgb: [UInt8]) -> [Float] {
    var tokens = patchEmbedding(patches(of: rgb))
    tokens.add(Matrix(columns: width, values: positions.values))
    var pooled = pooling(probe, over: finalNorm(encoder(tokens)))
    pooled.add(headPerceptron(headNorm(pooled)))
    return pooled.values.normalized
  }

  /// A row for each patch: its red, green and blue planes, from -1 to 1.
  private func patches(of rgb: [UInt8]) -> Matrix {
    var values: [Float] = []
    values.reserveCapacity(rgb.count)
    let corners = stride(from: 0, to: Miniature.side, by: patchSide)
    for top in corners {
      for left in corners {
        for channel in 0..<3 {
          for y in top..<(top + patchSide) {
            for x in left..<(left + patchSide) {
              values.append(Float(rgb[3 * (y * Miniature.side + x) + channel]) / 127.5 - 1)
            }
          }
        }
      }
    }
    return Matrix(columns: 3 * patchSide * patchSide, values: values)
  }
}
