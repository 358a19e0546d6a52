import GalleryModel

/// Why a file cannot be shown. It is stored with failed imports, so no case or label may be renamed.
package enum DecodeError: Error, Codable, Equatable {
  case empty
  case notAPicture
  case webPage
  case cameraRaw
  case tooManyPixels(width: Int, height: Int)
  /// `detail` is the codec's own message, if it gave one.
  case damaged(PictureFormat, detail: String?)
  /// The file may be sound, but needs something that this system's codec lacks.
  case unsupported(PictureFormat, detail: String)
  case crashed
  case timedOut(seconds: Int)
}
