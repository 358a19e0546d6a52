/// Why a ZIP file of pictures, or one of its entries, was not read.
package enum ZipError: Error, Equatable {
  /// `message` is libarchive's.
  case damaged(message: String)
  case encrypted
  case expandsTooMuch
  case noPictures
}
