import Exchange
import GalleryModel
import GalleryStore
import Texts

/// The pictures that an export or a print job is about, as they were when it was asked for.
package struct ExportSubject: Sendable {
  package let name: String
  let ids: [PictureID]
  /// The gallery that they are in, if the grid showed one.
  var gallery: GalleryID?
  var isWholeGallery: Bool = false
  /// Whether it includes pictures that are folded away, and so are not in `ids`.
  var hasFoldedPictures: Bool = false

  func read(for format: ExportFormat, from library: Snapshot) throws -> (
    pictures: [Picture], outline: DocumentOutline?
  ) {
    guard let gallery else { return (try library.pictures.all(ids), nil) }
    let pictures =
      hasFoldedPictures
      ? try library.pictures.all(in: gallery).filter { $0.state != .loading }
      : try library.pictures.all(ids)
    guard format == .salon else { return (pictures, nil) }
    return (
      pictures,
      try DocumentOutline(of: gallery, own: pictures, isWhole: isWholeGallery, in: library)
    )
  }

  package func suggestedName(for format: ExportFormat) -> String {
    FileNames.stem(for: name) + format.fileExtension
  }
}
