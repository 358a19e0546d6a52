import GalleryModel

/// The answer to a request. After `decoded`, the picture's bytes follow in a frame of their own.
package enum DecodeReply: Codable, Sendable {
  case decoded(DecodeReport)
  case refused(DecodeError)
}

/// What a decoder found in a file.
package struct DecodeReport: Codable, Sendable {
  /// Nil only for a sidecar.
  package var facts: PictureFacts?
  /// Set only for a `frames` request.
  package var layout: FrameLayout?
  /// Empty unless it was asked for.
  package var metadata: Metadata = Metadata()
  /// For a RAW file, the extension that its camera would give it.
  package var rawExtension: String?

  package init() {}
}
