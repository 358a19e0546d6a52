import GalleryModel

/// The answer to a request. After `decoded`, the picture's bytes follow in a frame of their own.
package enum DecodeReply: Codable, Sendable {
  case decoded(PictureFacts, FrameLayout?)
  case refused(DecodeError)
}
