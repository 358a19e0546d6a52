import Exchange
import GalleryModel
import Texts

/// The pictures that an export or a print job is about, as they were when it was asked for.
package struct ExportSubject {
  package let name: String
  let ids: [PictureID]

  package func suggestedName(for format: ExportFormat) -> String {
    FileNames.stem(for: name) + format.fileExtension
  }
}
