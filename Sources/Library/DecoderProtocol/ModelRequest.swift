import Posix

/// What the model's process is asked for. A frame follows, which for a picture holds a `Miniature`'s
/// pixels. The process finds the model's folder in `ModelFiles.variable`.
package enum ModelRequest: Codable, Sendable {
  case picture
  case phrase(String)
}

package enum ModelReply: Codable, Sendable {
  case encoded(Embedding)
  case refused(ModelError)
}

/// The model's unit vector for a picture or a phrase.
package struct Embedding: Codable, Sendable {
  package let vector: [Float]
  /// A phrase's token IDs, without the padding.
  package let tokens: [Int]
  /// The log-odds that a picture shows a phrase are `logitScale` × their cosine + `logitBias`.
  package let logitScale: Float
  package let logitBias: Float

  package init(vector: [Float], tokens: [Int], logitScale: Float, logitBias: Float) {
    self.vector = vector
    self.tokens = tokens
    self.logitScale = logitScale
    self.logitBias = logitBias
  }
}

/// The two files in a model's folder.
package struct ModelFiles: Sendable {
  package static let variable: String = "SALON_MODEL"
  package static let weightsName: String = "model.safetensors"
  package static let tokenizerName: String = "tokenizer.model"

  package let folder: FilePath

  package init(in folder: FilePath) {
    self.folder = folder
  }

  package var weights: FilePath { folder.appending(Self.weightsName) }
  package var tokenizer: FilePath { folder.appending(Self.tokenizerName) }
}

/// Why the model cannot be used. Each payload names a file or a folder.
package enum ModelError: Error, Codable, Equatable, Sendable {
  case notInstalled
  case missingLibraries
  case noFolder(String)
  case missingFile(name: String, folder: String)
  case unreadable(SystemError)
  /// What `git clone` leaves in place of a large file without Git LFS.
  case pointerFile(String)
  case notWeights(String)
  case notATokenizer(String)
  case truncated(String)
  case damaged(String)
  /// `tensor` is missing, or has another shape or type.
  case otherModel(String, tensor: String)
  case stopped
}
