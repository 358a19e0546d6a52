import GalleryModel
import Posix

/// A file in the staging directory that has been decoded whole.
package struct StagedPicture: Sendable {
  package let file: FilePath
  package let original: Original
  package let title: String
  package let source: String?
  package let page: String?
  package let allowsDuplicate: Bool
  /// The URI of the file that it was copied from, if that may last.
  package var origin: String?

  package init(
    file: FilePath, original: Original, title: String, source: String?, page: String?,
    allowsDuplicate: Bool
  ) {
    self.file = file
    self.original = original
    self.title = title
    self.source = source
    self.page = page
    self.allowsDuplicate = allowsDuplicate
  }
}
