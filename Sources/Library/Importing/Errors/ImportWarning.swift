import GalleryModel

/// What is amiss with a picture that was added all the same.
package enum ImportWarning: Error {
  case unreadSidecar(name: String, cause: any Error)
  /// `cause` is why the largest copy could not be had.
  case smallerCopy(cause: DownloadError)
  case caveat(PictureFacts.Caveat)
}
