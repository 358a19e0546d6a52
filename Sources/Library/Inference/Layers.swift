import BLASBridge

// The parts of a transformer. Each reads its weights by the names that Hugging Face's SigLIP gives them.

struct Linear {
  let weights: MappedMatrix
  let bias: [Float]

  func callAsFunction(_ input: Matrix) -> Matrix {
    input.applying(weights, bias: bias)
  }
}

extension Linear {
  init(_ name: String, in file: TensorFile, inputs: Int?, outputs: Int?) throws {
    weights = try file.matrix(name + ".weight", rows: outputs, columns: inputs)
    bias = try file.vector(name + ".bias", count: weights.rows)
  }
}

struct LayerNorm {
  private let scale: [Float]
  private let shift: [Float]

  init(_ name: String, in file: TensorFile, width: Int) throws {
    scale = try file.vector(name + ".weight", count: width)
    shift = try file.vector(name + ".bias", count: width)
  }

  func callAsFunction(_ input: Matrix) -> Matrix {
    var output = input
    output.normalizeRows(scale: scale, shift: shift, epsilon: 1e-6)
    return output
  }
}

struct Perceptron {
  private let first: Linear
  private let second: Linear

  init(_ name: String, in file: TensorFile, width: Int) throws {
    first = try Linear(name + ".fc1", in: file, inputs: width, outputs: nil)
    second = try Linear(name + ".fc2", in: file, inputs: first.bias.count, outputs: width)
  }

  func callAsFunction(_ input: Matrix) -> Matrix {
    var hidden = first(input)
    hidden.applyGELU()
    return second(hidden)
  }
}

/// Attention with several heads, and without a mask.
struct Attention {
  static let headWidth: Int = 64

  /// For the queries, the keys and the values.
  private let projections: [Linear]
  private let output: Linear

  init(_ name: String, in file: TensorFile, width: Int) throws {
    projections = try ["q", "k", "v"].map {
      try Linear("\(name).\($0)_proj", in: file, inputs: width, outputs: width)
    }
    output = try Linear(name + ".out_proj", in: file, inputs: width, outputs: width)
  }

  /// For weights in which the three projections lie one below another.
  init(stacked name: String, in file: TensorFile, width: Int) throws {
    let weights = try file.matrix(name + ".in_proj_weight", rows: 3 * width, columns: width)
    let bias = try file.vector(name + ".in_proj_bias", count: 3 * width)
    projections = (0..<3).compactMap { index in
      let rows = (index * width)..<((index + 1) * width)
      return weights.part(rows: rows).map { Linear(weights: $0, bias: Array(bias[rows])) }
    }
    output = try Linear(name + ".out_proj", in: file, inputs: width, outputs: width)
  }

  func callAsFunction(_ asking: Matrix, over tokens: Matrix) -> Matrix {
    let queries = projections[0](asking)
    let keys = projections[1](tokens)
    let values = projections[2](tokens)
    let heads = stride(from: 0, to: queries.columns, by: Self.headWidth).map { start in
      let head = start..<(start + Self.headWidth)
      var scores = queries.part(columns: head).multiplied(
        by: keys.part(columns: head), isTransposed: true)
      scores.applySoftmax(scale: 1 / Float(Self.headWidth).squareRoot())
      return scores.multiplied(by: values.part(columns: head))
    }
    return output(Matrix(joining: heads))
  }
}

/// A stack of pre-norm layers.
struct Encoder {
  private struct Layer {
    let attentionNorm: LayerNorm
    let attention: Attention
    let perceptronNorm: LayerNorm
    let perceptron: Perceptron
  }

  private let layers: [Layer]

  init(_ name: String, in file: TensorFile, width: Int) throws {
    let further = (1...).prefix { file.has("\(name).layers.\($0).layer_norm1.weight") }
    layers = try ([0] + further).map { number in
      let layer = "\(name).layers.\(number)"
      return Layer(
        attentionNorm: try LayerNorm(layer + ".layer_norm1", in: file, width: width),
        attention: try Attention(layer + ".self_attn", in: file, width: width),
        perceptronNorm: try LayerNorm(layer + ".layer_norm2", in: file, width: width),
        perceptron: try Perceptron(layer + ".mlp", in: file, width: width))
    }
  }

  func callAsFunction(_ input: Matrix) -> Matrix {
    var tokens = input
    for layer in layers {
      let normalized = layer.attentionNorm(tokens)
      tokens.add(layer.attention(normalized, over: normalized))
      tokens.add(layer.perceptron(layer.perceptronNorm(tokens)))
    }
    return tokens
  }
}
