import DecoderProtocol
import Glibc
import Posix
import SentencePieceBridge

/// SigLIP 2, which puts pictures and phrases in one space. Its sizes are read off its weights.
final class SigLIP {
  /// A file that is far larger than any tokenizer is not read to its end.
  private static let longestTokenizer: Int = 32 << 20

  private let files: ModelFiles
  private let vision: VisionTower
  private let text: TextTower
  private let logitScale: Float
  private let logitBias: Float
  /// It is loaded for the first phrase, since pictures do not need it.
  private var tokenizer: Tokenizer?

  init(_ files: ModelFiles) throws {
    let tensors = try TensorFile(at: files.weights)
    self.files = files
    vision = try VisionTower(tensors)
    text = try TextTower(tensors, width: vision.width)
    logitScale = expf(try tensors.vector("logit_scale", count: 1)[0])
    logitBias = try tensors.vector("logit_bias", count: 1)[0]
  }

  func embedding(ofPicture rgb: [UInt8]) throws -> Embedding {
    try embedding(vision.vector(of: rgb), tokens: [])
  }

  /// The end of a long phrase is left out.
  func embedding(ofPhrase phrase: String) throws -> Embedding {
    if tokenizer == nil {
      tokenizer = Tokenizer(
        model: try File(reading: files.tokenizer).read(upTo: Self.longestTokenizer))
    }
    guard let pieces = tokenizer?.ids(of: phrase.lowercased(), limit: text.length - 1),
      let vector = text.vector(of: pieces + [TextTower.endToken])
    else { throw ModelError.notATokenizer(files.tokenizer.description) }
    return try embedding(vector, tokens: pieces + [TextTower.endToken])
  }

  private func embedding(_ vector: [Float], tokens: [Int]) throws -> Embedding {
    guard (vector + [logitScale, logitBias]).allSatisfy(\.isFinite),
      vector.contains(where: { $0 != 0 })
    else {
      throw ModelError.damaged(files.weights.description)
    }
    return Embedding(vector: vector, tokens: tokens, logitScale: logitScale, logitBias: logitBias)
  }
}
