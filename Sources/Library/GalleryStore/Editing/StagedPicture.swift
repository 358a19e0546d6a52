import GalleryModel
import Posix

/// A file in the staging directory that has been decoded whole.
package struct StagedPicture: Sendable {
  package let file: FilePath
  package var original: Original
  package let title: String
  package let source: String?
  package let page: String?
  package let allowsDuplicate: Bool
  /// The URI of the file that it was copied from, if that may last.
  package var origin: String?
  /// Whether `file` is only a second name of a whole file in the library.
  package var isTwin: Bool = false
  package var metadata: Metadata = Metadata()
  /// What its sidecars say, which is part of `metadata`, and may be news for a file that is known.
  package var sidecarMetadata: Metadata = Metadata()
  /// Whether the description, keywords and rating in `metadata` become its note and marks.
  package var takesLabels: Bool = true
  /// The addresses of larger copies that could not be had.
  package var largerCopies: [String] = []
  /// What the user should hear of, though the picture is added.
  package var warnings: [any Error] = []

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
