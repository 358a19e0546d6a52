import CodecBridge
import DecoderProtocol
import GalleryModel
import Texts

extension DecodeError {
  /// A codec's message can quote the file at any length.
  private static let detailLimit: Int = 160

  /// Runs `work`, and throws a codec's failure as one of a file in this format.
  static func blaming<Value>(_ format: PictureFormat, _ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch let error as CodecError {
      throw DecodeError(error, format: format)
    }
  }

  private init(_ error: CodecError, format: PictureFormat) {
    switch error {
    case .unsupported(let message):
      self = .unsupported(format, detail: message.trimmed.shortened(to: Self.detailLimit))
    case .missingPackage(let name): self = .missingPackage(format, name: name)
    case .outOfMemory: self = .outOfMemory
    case .failed(let message):
      self = .damaged(format, detail: message?.trimmed.shortened(to: Self.detailLimit))
    }
  }
}
