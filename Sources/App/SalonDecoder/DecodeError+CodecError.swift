import CodecBridge
import DecoderProtocol
import GalleryModel
import Texts

extension DecodeError {
  /// A codec's message can quote the file at any length.
  private static let detailLimit: Int = 160

  init(_ error: CodecError, format: PictureFormat) {
    switch error {
    case .unsupported(let message):
      self = .unsupported(format, detail: message.trimmed.shortened(to: Self.detailLimit))
    case .failed(let message):
      self = .damaged(format, detail: message?.trimmed.shortened(to: Self.detailLimit))
    }
  }
}
