import GalleryModel
import SystemSupport

/// What a decoder process is asked to make of a file. Every result is upright and in sRGB.
package enum DecodeRequest: Codable, Sendable {
  /// Proves the file whole, and makes a JPEG, or a PNG if it is see-through, whose shorter side is
  /// at most `size`. `hasAlpha` is given once it is known, so that all sizes agree on the format.
  case thumbnail(size: Int, hasAlpha: Bool?)
  /// The same for the cache, where the size need only be about right: a JPEG keeps the size that its
  /// own scaling gives, from 92% to twice `size`, which saves resampling it twice.
  case roughThumbnail(size: Int, hasAlpha: Bool?)
  /// The first frame at full size, as a PNG.
  case png
  /// Every frame as RGBA rows with straight alpha, made smaller if need be to fit these bounds.
  /// `pixels` counts all the frames together.
  case frames(width: Int, height: Int, pixels: Int)
}

/// The shape of the answer to a `frames` request.
package struct FrameLayout: Codable, Equatable, Sendable {
  package let width: Int
  package let height: Int
  /// In milliseconds, one for each frame.
  package let delays: [Int]

  package init(width: Int, height: Int, delays: [Int]) {
    self.width = width
    self.height = height
    self.delays = delays
  }
}

/// The answer to a request. The picture's bytes follow it in a frame of their own.
package enum DecodeReply: Codable, Sendable {
  case decoded(PictureFacts, FrameLayout?)
  case refused(DecodeError)
}

/// Why a file cannot be shown. The description completes "The picture was not added: …".
package enum DecodeError: Error, Codable, Equatable, CustomStringConvertible {
  case empty
  case notAPicture
  case webPage
  case cameraRaw
  case tooManyPixels(width: Int, height: Int)
  case damaged(PictureFormat, detail: String)
  case unsupported(PictureFormat, detail: String)
  case crashed
  case timedOut(seconds: Int)

  package var description: String {
    switch self {
    case .empty: tr("the file is empty")
    case .notAPicture: tr("it is not a picture in a format that Salon reads")
    case .webPage: tr("it is a web page, not a picture")
    case .cameraRaw:
      tr("it is a camera RAW file, which Salon does not read; export a JPEG or TIFF from it")
    case .tooManyPixels(let width, let height):
      tr("at \(width) × \(height) it is over the limit of \(Limits.pixels / 1_000_000) megapixels")
    case .damaged(let format, let detail):
      tr("the \(format.name) file is damaged or incomplete (\(detail))")
    case .unsupported(let format, let detail):
      tr("this system’s \(format.name) codec cannot read it (\(detail))")
    case .crashed:
      tr("the decoder stopped while reading it; it may be damaged or need too much memory")
    case .timedOut(let seconds): tr("decoding it took longer than the limit of \(seconds) seconds")
    }
  }
}
