import GalleryModel

/// Why a file cannot be shown. It is stored with failed imports, so no case or label may be renamed.
package enum DecodeError: Error, Codable, Equatable {
  case empty
  case notAPicture
  case webPage
  /// A RAW file that LibRaw does not know, and that has no preview.
  case cameraRaw
  case tooManyPixels(width: Int, height: Int)
  /// `detail` is the codec's own message, if it gave one.
  case damaged(PictureFormat, detail: String?)
  /// The file may be sound, but needs something that this system's codec lacks.
  case unsupported(PictureFormat, detail: String)
  /// `name` is Debian's name for the package.
  case missingPackage(PictureFormat, name: String)
  /// A layered file that was saved without its flattened picture.
  case notFlattened(PictureFormat)
  /// A video format's file that holds only sound.
  case noVideoTrack
  /// A sidecar that is no XMP.
  case unreadableSidecar
  case outOfMemory
  case crashed
  case timedOut(seconds: Int)

  /// Whether the same file may be read on another day, or with other packages.
  package var dependsOnTheSystem: Bool {
    switch self {
    case .crashed, .timedOut, .outOfMemory, .missingPackage, .unsupported: true
    default: false
    }
  }
}
